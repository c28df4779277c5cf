#pragma once

// The functors that follow the options of `fit`, and whether they suit those options.

#include <array>
#include <functional>
#include <string_view>
#include <utility>

#include "kedge/artm/observer.hpp"
#include "kedge/artm/policies.hpp"
#include "kedge/fit/options.hpp"

namespace kedge::detail {

/// The arguments of `fit` after its options, sorted by role. It refers to the observer.
template <Real Scalar>
struct FitExtras {
  Policies<Scalar> policies;
  std::function<Control(const PassReport&)> on_pass = [](const PassReport&) { return Continue; };
  StageHook on_stage = [](Stage) {};

  template <class... Extras>
  static FitExtras of(Extras&... extras) {
    static_assert((0 + ... + int{Observer<Extras>}) <= 1, "fit takes at most one observer");
    static_assert((0 + ... + int{Loss<std::remove_cv_t<Extras>, Scalar>}) <= 1, "fit takes at most one loss");
    static_assert(!(std::same_as<std::remove_cv_t<Extras>, FastLoss> || ...),
                  "FastLoss alone collapses the topics; set FitOptions::fast_passes instead");
    FitExtras sorted;
    (sorted.add(extras), ...);
    return sorted;
  }

  template <class Extra>
  void add(Extra& extra) {
    if constexpr (Observer<Extra>) {
      static_assert(!Regularizer<Extra, Scalar> && !Loss<Extra, Scalar>,
                    "an observer cannot also be a regularizer or a loss");
      static_assert(
          requires { extra.on_stage(Stage::em); } || !requires { &Extra::on_stage; },
          "on_stage must take a kedge::Stage");
      on_pass = [&extra](const PassReport& report) { return notify(extra, report); };
      if constexpr (requires { extra.on_stage(Stage::em); }) {
        on_stage = [&extra](Stage stage) { extra.on_stage(stage); };
      }
    } else {
      policies.add(extra);
    }
  }
};

inline ArtmOptions em_options(const FitOptions& options, bool has_random_topics) {
  const double tolerance = has_random_topics ? fit_defaults::random_start_tolerance : fit_defaults::tolerance;
  const int inner_steps = options.batch_size > 0 ? OnlineOptions().em.inner_steps : fit_defaults::inner_steps;
  ArtmOptions em{.inner_steps = options.thetaless ? 1 : inner_steps,
                 .fast_passes = options.fast_passes,
                 .tolerance = options.passes ? 0 : tolerance,
                 .execution = options.execution,
                 .m_step = options.m_step,
                 .thetaless = options.thetaless,
                 .diagnose = options.diagnose,
                 .modality_weights = options.modality_weights};
  for (Index t = 0; t < std::ssize(options.guides); ++t) {
    if (!at(options.guides, t).frozen_phi.empty()) {
      em.frozen_topics.push_back(t);
    }
  }
  return em;
}

/// What keeps EM from leaving tokens out, or nothing. All these are defined by plain EM's objective or by its Theta.
template <Real Scalar>
std::string_view obstacle_to_leaving_out(const Policies<Scalar>& policies, const FitOptions& options) {
  const Roles roles = policies.regularizers.roles();
  const std::array<std::pair<bool, std::string_view>, 9> obstacles{{
      {roles.theta || options.learn_prior, "a regularizer or prior on Theta"},
      {roles.phi_prior, "smoothing or sparsing of Phi"},
      {policies.loss.kind != LossKind::log, "another loss"},
      {options.fast_passes > 0, "fast passes"},
      {options.m_step != MStep::standard, "another M-step"},
      {options.thetaless, "thetaless training"},
      {options.diagnose, "the convergence diagnostics"},
      {options.batch_size > 0, "online training"},
      {options.pruning.has_value(), "pruning"},
  }};
  for (const auto& [applies, obstacle] : obstacles) {
    if (applies) {
      return obstacle;
    }
  }
  return {};
}

/// Refuses functors that do not suit the options.
template <Real Scalar>
void check(const Policies<Scalar>& policies, ModelShape shape, const FitOptions& options) {
  shape.documents = options.batch_size > 0 ? 0 : shape.documents;
  policies.check(shape, em_options(options, false));
  const Roles roles = policies.regularizers.roles();
  const int passes = options.passes.value_or(fit_defaults::max_passes);
  require(roles.steady_from <= passes, "a schedule lasts ", roles.steady_from, " passes, but there are only ", passes);
  require(!options.learn_prior || !roles.theta_prior,
          "a learned prior excludes smoothing or sparsing of Theta, and topic selection");
  require(!options.pruning || options.pruning->cost != PruningCost::obd || policies.loss.kind == LossKind::log,
          "OBD pruning needs the logarithmic loss");
  const std::string_view obstacle = obstacle_to_leaving_out(policies, options);
  require(options.leave_one_out != true || obstacle.empty(), "leave-one-out EM cannot have ", obstacle);
}

}  // namespace kedge::detail
