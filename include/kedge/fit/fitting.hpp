#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "kedge/anchors/dirichlet.hpp"
#include "kedge/artm/offline_em.hpp"
#include "kedge/artm/online_em.hpp"
#include "kedge/fit/checkpoint_file.hpp"
#include "kedge/fit/identity.hpp"
#include "kedge/fit/priors.hpp"
#include "kedge/fit/start.hpp"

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
    if (!at(options.guides, t).frozen.empty()) {
      em.frozen_topics.push_back(t);
    }
  }
  return em;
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
}

/// One call of `fit` or `update`. It refuses whatever it can before any work is done.
template <Real Scalar>
class Fitting {
 public:
  Fitting(const Collection<Scalar>& corpus, FitOptions options, FitExtras<Scalar> extras)
      : corpus_(corpus), options_(std::move(options)), extras_(std::move(extras)) {
    check(options_);
    options_.execution = resolve(options_.execution);
    require_trainable(corpus_, options_.topics, em_options(options_, false));
    require(options_.batch_size == 0 || corpus_.ranks().size == 1,
            "online training updates Phi after every batch, so several ranks would do little but wait for its sum");
    check(extras_.policies, shape_of(corpus_, options_.topics), options_);
  }

  Model<Scalar> fit() && {
    const Guidance guidance(options_.guides, options_.topics, corpus_.vocabulary(), corpus_.words());
    open_checkpoint(0);
    if (checkpoint_ && checkpoint_->can_resume()) {
      start_.phi.setOnes(corpus_.words(), options_.topics);
      start_.topic_probabilities.resize(options_.topics);
      checkpoint_->load([&](Archive& archive) { start_.transfer(archive); });
    } else {
      start_ = Starter(corpus_, options_, guidance).run(extras_.on_stage);
      choose_theta_prior(guidance);
    }

    if (!guidance.seeds.empty()) {
      extras_.policies.add(SeedPull(guidance.seeds));
    }
    if (!options_.thetaless) {
      add_default_theta_prior(extras_.policies, start_.theta_prior);
    }
    extras_.on_stage(Stage::em);
    if (options_.batch_size > 0) {
      return refine_online(
          Model<Scalar>(std::move(start_.phi), corpus_.vocabulary(), {}, start_.report, guidance.topics), true);
    }
    return refine_offline(guidance);
  }

  /// The model keeps its own prior on Theta, and any zeros in Phi.
  Model<Scalar> update(const Model<Scalar>& model) && {
    open_checkpoint(Hash().add(std::span(model.phi().data(), to_size(model.phi().size()))).value());
    extras_.on_stage(Stage::em);
    return refine_online(model, model.phi().minCoeff() > 0);
  }

 private:
  void open_checkpoint(std::size_t start) {
    if (!options_.checkpoint.path.empty()) {
      const std::size_t options =
          Hash().add(hash_of(options_), extras_.policies.names(), start, sizeof(Scalar)).value();
      checkpoint_.emplace(options_.checkpoint.path, FitIdentity{hash_of(corpus_), options}, corpus_.ranks());
    }
  }

  void choose_theta_prior(const Guidance& guidance) {
    const Census& census = corpus_.census();
    start_.theta_prior.assign(to_size(options_.topics), token_weight(census) * fit_defaults::theta_smoothing);
    if (options_.learn_prior) {
      extras_.on_stage(Stage::prior);
      start_.theta_prior = dirichlet_of(corpus_, start_.phi, start_.topic_probabilities,
                                        {.seed = options_.seed, .execution = options_.execution})
                               .alpha;
    }
    // As if each document had a twin with the usual share of background.
    const double length = census.tokens / static_cast<double>(census.documents - census.empty_documents);
    for (const Index topic : guidance.background) {
      at(start_.theta_prior, topic) += fit_defaults::background_pull * length * start_.topic_probabilities[topic];
    }
  }

  /// Passes until the stop, from the checkpoint if there is one.
  template <class Em, class... Documents>
  StopReason train(Em& em, const Documents&... documents) {
    const auto state = [&](Archive& archive) {
      start_.transfer(archive);
      em.transfer(archive);
    };
    if (checkpoint_ && checkpoint_->can_resume()) {
      checkpoint_->load(state);
    }
    const auto pass = [&] {
      if (checkpoint_) {
        checkpoint_->save(static_cast<int>(em.history().size()), options_.checkpoint.every, state);
      }
      return observe(em.make_pass(documents...));
    };
    const int passes = options_.passes.value_or(fit_defaults::max_passes) - static_cast<int>(em.history().size());
    return run_passes(passes, pass, em.history(), em.stop_rule());
  }

  Control observe(const PassReport& report) const {
    return corpus_.ranks().any(extras_.on_pass(report) == Stop) ? Stop : Continue;
  }

  [[nodiscard]] Policies<Scalar> with_phi_prior() const {
    Policies<Scalar> policies = extras_.policies;
    add_default_phi_prior(policies, corpus_, options_.topics);
    return policies;
  }

  Model<Scalar> refine_offline(const Guidance& guidance) {
    OfflineEm<Scalar> em(corpus_, std::move(start_.phi), {}, {}, em_options(options_, start_.report.random_topics > 0),
                         with_phi_prior());
    const StopReason reason = train(em);
    if (options_.pruning && reason != StopReason::observer) {
      extras_.on_stage(Stage::pruning);
      em.set_policies(extras_.policies);
      const Pruning pruning = *options_.pruning;
      run_passes(pruning.passes, [&] { return observe(em.make_pass(&pruning)); }, em.history(), {});
    }
    start_.report.stop_reason = reason;
    return std::move(em).finish(std::move(start_.report), guidance.topics);
  }

  Model<Scalar> refine_online(const Model<Scalar>& start, bool smooths_phi) {
    const OnlineOptions online{
        .batch_size = std::min(options_.batch_size, std::max(corpus_.census().documents, start.report().documents)),
        .seed = options_.seed,
        .em = em_options(options_, start.report().random_topics > 0)};
    OnlineEm<Scalar> em(start, online, smooths_phi ? with_phi_prior() : extras_.policies);
    return em.model(train(em, em.admit(corpus_)));
  }

  const Collection<Scalar>& corpus_;
  FitOptions options_;
  FitExtras<Scalar> extras_;
  StartingPoint<Scalar> start_;
  std::optional<CheckpointFile> checkpoint_;
};

template <Real Scalar>
Model<Scalar> fit(const Collection<Scalar>& corpus, const FitOptions& options, FitExtras<Scalar> extras) {
  return Fitting<Scalar>(corpus, options, std::move(extras)).fit();
}

template <Real Scalar>
Model<Scalar> update(const Model<Scalar>& model, const Collection<Scalar>& corpus, FitOptions options,
                     FitExtras<Scalar> extras) {
  require(options.topics == 0 || options.topics == model.topics(), "an update keeps the model's ", model.topics(),
          " topics, got ", options.topics);
  require(options.guides.empty() && options.anchors.empty() && options.start == Start::anchors &&
              !options.learn_prior && options.recovery == RecoveryMethod::l2 &&
              options.rectification == Rectification::none,
          "an update starts from the model, so it takes no guides, anchors or other options of the start");
  options.topics = model.topics();
  options.passes = options.passes.value_or(1);
  options.batch_size = options.batch_size == 0 ? OnlineOptions().batch_size : options.batch_size;
  options.thetaless = options.thetaless || model.report().thetaless;
  return Fitting<Scalar>(corpus, std::move(options), std::move(extras)).update(model);
}

// Those two take most of a program's time to compile. The CMake target kedge::compiled compiles them just once.
#ifdef KEDGE_COMPILED
extern template Model<float> fit(const Collection<float>&, const FitOptions&, FitExtras<float>);
extern template Model<float> update(const Model<float>&, const Collection<float>&, FitOptions, FitExtras<float>);
#endif

}  // namespace kedge::detail
