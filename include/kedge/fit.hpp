#pragma once

#include <cmath>
#include <functional>
#include <utility>

#include "kedge/anchors/dirichlet.hpp"
#include "kedge/artm/artm.hpp"
#include "kedge/artm/online.hpp"
#include "kedge/fit/options.hpp"
#include "kedge/fit/start.hpp"
#include "kedge/regularizers/prior.hpp"

namespace kedge {
namespace detail {

/// The arguments of `fit` after its options, sorted by role.
template <Real Scalar>
struct FitExtras {
  Policies<Scalar> policies;
  std::function<Control(const PassReport&)> on_pass = [](const PassReport&) { return Continue; };
  StageHook on_stage = [](Stage) {};

  template <class Extra>
  void add(Extra& extra) {
    if constexpr (Observer<Extra>) {
      on_pass = [&extra](const PassReport& report) { return notify(extra, report); };
      if constexpr (requires { extra.on_stage(Stage::em); }) {
        on_stage = [&extra](Stage stage) { extra.on_stage(stage); };
      }
    } else {
      policies.add(extra);
    }
  }
};

/// What one token weighs: 1 for whole counts, and less for fractions, which default smoothing would swamp.
template <Real Scalar>
double token_weight(const Counts<Scalar>& counts) {
  double whole = 0;
  for (const Scalar count : counts.values()) {
    whole += static_cast<double>(std::ceil(count));
  }
  return whole > 0 ? counts.tokens() / whole : 1;
}

/// Smooths the chosen matrices, unless they have a prior already: the default would cancel a sparsing of its size.
template <Real Scalar>
Policies<Scalar> with_default_smoothing(Policies<Scalar> policies, const Counts<Scalar>& counts, Roles wanted) {
  const Roles given = policies.regularizers.roles();
  const double unit = token_weight(counts);
  if (wanted.phi && !given.phi_prior) {
    policies.add(SmoothPhi{.tau = unit * fit_defaults::phi_smoothing});
  }
  if (wanted.theta && !given.theta_prior) {
    policies.add(SmoothTheta{.tau = unit * fit_defaults::theta_smoothing});
  }
  return policies;
}

inline ArtmOptions em_options(const FitOptions& options, bool has_random_topics) {
  const double tolerance = has_random_topics ? fit_defaults::random_start_tolerance : fit_defaults::tolerance;
  const int inner_steps = options.batch_size > 0 ? OnlineOptions().em.inner_steps : fit_defaults::inner_steps;
  return {.inner_steps = options.thetaless ? 1 : inner_steps,
          .fast_passes = options.fast_passes,
          .tolerance = options.passes ? 0 : tolerance,
          .execution = options.execution,
          .m_step = options.m_step,
          .thetaless = options.thetaless,
          .diagnose = options.diagnose};
}

/// Refuses, before any work, functors that do not suit the options.
template <Real Scalar>
void check(const Policies<Scalar>& policies, Index words, const FitOptions& options) {
  policies.check(words, options.topics, em_options(options, false));
  const Roles roles = policies.regularizers.roles();
  const int passes = options.passes.value_or(fit_defaults::max_passes);
  require(roles.steady_from <= passes, "a schedule lasts ", roles.steady_from, " passes, but there are only ", passes);
  require(!options.learn_prior || !roles.theta_prior,
          "a learned prior excludes smoothing or sparsing of Theta, and topic selection");
  require(!options.pruning || options.pruning->cost != PruningCost::obd || policies.loss.kind == LossKind::log,
          "OBD pruning needs the logarithmic loss");
}

/// Online EM from `start`. If that is a trained model, it keeps its own prior on Theta and any zeros in Phi.
template <Real Scalar>
Model<Scalar> refine_online(const Corpus<Scalar>& corpus, const Model<Scalar>& start, const FitOptions& options,
                            const FitExtras<Scalar>& extras) {
  const bool is_trained = !start.report().passes.empty();
  const Roles smoothed{.phi = !is_trained || start.phi().minCoeff() > 0, .theta = !is_trained && !options.thetaless};
  const OnlineOptions online{
      .batch_size = std::min(options.batch_size, std::max(corpus.documents(), start.report().documents)),
      .seed = options.seed,
      .em = em_options(options, start.report().random_topics > 0)};
  OnlineArtm<Scalar> em(start, online, with_default_smoothing(extras.policies, corpus, smoothed));
  em.run(corpus, options.passes.value_or(fit_defaults::max_passes), extras.on_pass);
  return em.model();
}

/// Offline EM from `phi`, then any pruning.
template <Real Scalar>
Model<Scalar> refine_offline(const Corpus<Scalar>& corpus, Matrix<Scalar> phi, const FitOptions& options,
                             const FitExtras<Scalar>& extras, FitReport report) {
  const auto trainer = [&](ArtmState<Scalar> state, bool smooth_phi) {
    return Artm<Scalar>(
        corpus, std::move(state), em_options(options, report.random_topics > 0),
        with_default_smoothing(extras.policies, corpus, {.phi = smooth_phi, .theta = !options.thetaless}));
  };
  Artm<Scalar> em = trainer({.phi = std::move(phi)}, true);
  report.stop_reason = em.run(options.passes.value_or(fit_defaults::max_passes), extras.on_pass);
  if (options.pruning && report.stop_reason != StopReason::observer) {
    extras.on_stage(Stage::pruning);
    em = trainer(em.state(), false);
    em.prune(*options.pruning, extras.on_pass);
  }
  return em.model(std::move(report));
}

template <Real Scalar>
Model<Scalar> fit(const Corpus<Scalar>& corpus, FitOptions options, FitExtras<Scalar> extras) {
  check(options);
  options.execution = resolve(options.execution);
  require_trainable(corpus);
  require_training_memory<Scalar>(corpus.documents(), corpus.words(), options.topics, options.execution);
  check(extras.policies, corpus.words(), options);

  FitReport report;
  Recovery<Scalar> start = starting_topics<Scalar>(corpus, options, extras.on_stage, report);
  if (options.learn_prior) {
    extras.on_stage(Stage::prior);
    const DirichletPrior prior = fit_dirichlet(corpus, start.phi, start.topic_probabilities,
                                               {.seed = options.seed, .execution = options.execution});
    extras.policies.add(SmoothTheta{.tau = 1, .topic_weights = prior.alpha});
  }

  extras.on_stage(Stage::em);
  if (options.batch_size > 0) {
    return refine_online(corpus, Model<Scalar>(std::move(start.phi), corpus.vocabulary(), {}, std::move(report)),
                         options, extras);
  }
  return refine_offline(corpus, std::move(start.phi), options, extras, std::move(report));
}

}  // namespace detail

/// Finds topics: anchor words give a start, and regularized EM refines it.
///
///     const auto model = kedge::fit(corpus, {.topics = 30});
///     const auto sharper = kedge::fit(corpus, {.topics = 30}, kedge::SparsePhi{.tau = 0.1}, observer);
///
/// `extras` are any regularizers, at most one loss and at most one observer. It works in float unless written
/// `fit<double>`. `model.report()` tells how it went. Throws on an empty corpus, a bad option or too large a model.
template <Real Scalar = float, Documents Input, class... Extras>
Model<Scalar> fit(const Input& documents, const FitOptions& options,
                  Extras&&... extras) {  // NOLINT(*-missing-std-forward)
  static_assert((0 + ... + int{Observer<Extras>}) <= 1, "fit takes at most one observer");
  static_assert((0 + ... + int{Loss<std::remove_cvref_t<Extras>, Scalar>}) <= 1, "fit takes at most one loss");
  static_assert(!(std::same_as<std::remove_cvref_t<Extras>, FastLoss> || ...),
                "FastLoss alone collapses the topics; set FitOptions::fast_passes instead");
  detail::FitExtras<Scalar> sorted;
  (sorted.add(extras), ...);
  return detail::fit(detail::to_corpus<Scalar>(documents), options, std::move(sorted));
}

}  // namespace kedge
