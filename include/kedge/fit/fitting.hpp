#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "kedge/anchors/dirichlet.hpp"
#include "kedge/artm/leave_out_em.hpp"
#include "kedge/artm/offline_em.hpp"
#include "kedge/artm/online_em.hpp"
#include "kedge/fit/build_flags.hpp"
#include "kedge/fit/checkpoint_file.hpp"
#include "kedge/fit/extras.hpp"
#include "kedge/fit/identity.hpp"
#include "kedge/fit/priors.hpp"
#include "kedge/fit/start.hpp"
#include "kedge/fit/update_start.hpp"

namespace kedge::detail {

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
    require(!options_.seen_tokens, "seen_tokens is for update; a new fit has seen nothing");
    const Guidance guidance(options_.guides, options_.topics, corpus_.vocabulary(), corpus_.words());
    open_checkpoint(0);
    if (checkpoint_ && checkpoint_->can_resume()) {
      start_.phi.setOnes(corpus_.words(), options_.topics);
      start_.topic_shares.resize(options_.topics);
      checkpoint_->load([&](Archive& archive) { start_.transfer(archive); });
    } else {
      start_ = Starter(corpus_, options_, guidance).run(extras_.on_stage);
      choose_theta_prior();
    }

    const bool leaves_out =
        options_.leave_one_out.value_or(words_recur() && obstacle_to_leaving_out(extras_.policies, options_).empty());
    if (!guidance.seeds.empty()) {
      extras_.policies.add(SeedPull(guidance.seeds));
    }
    if (!options_.thetaless) {
      add_default_theta_prior(extras_.policies, start_.theta_prior);
    }
    if (const Row<double> prior = background_prior(guidance); prior.sum() > 0) {
      extras_.policies.add(SmoothTheta{.tau = 1, .topic_weights = {prior.begin(), prior.end()}});
    }
    extras_.on_stage(Stage::em);
    if (options_.batch_size > 0) {
      const OnlineOptions online{.batch_size = std::min(options_.batch_size, corpus_.census().documents),
                                 .seed = options_.seed,
                                 .em = em_options(options_, start_.report.random_topics > 0)};
      return refine_online(
          {Model<Scalar>(std::move(start_.phi), corpus_.vocabulary(), {}, start_.report, guidance.topics), online,
           with_phi_prior()});
    }
    return leaves_out ? refine_leaving_out(guidance) : refine_offline(guidance);
  }

  /// The model keeps its own smoothing of both matrices, and any zeros in Phi.
  Model<Scalar> update(const Model<Scalar>& model) && {
    open_checkpoint(hash_of(model));
    extras_.on_stage(Stage::em);
    options_.modality_weights.merge(ModalityWeights(model.inference().modality_weights));
    const OnlineOptions online{.batch_size = options_.batch_size, .shuffle = false, .em = em_options(options_, false)};
    OnlineEm<Scalar> em(start_of_update(model, corpus_, options_), online, extras_.policies, Memory::lasting);
    return refine_online(std::move(em));
  }

 private:
  void open_checkpoint(std::size_t start) {
    if (!options_.checkpoint.path.empty()) {
      const std::size_t options =
          Hash().add(hash_of(options_), extras_.policies.names(), start, sizeof(Scalar)).value();
      checkpoint_.emplace(options_.checkpoint.path, FitIdentity{hash_of(corpus_), options}, corpus_.ranks());
    }
  }

  void choose_theta_prior() {
    const Census& census = corpus_.census();
    start_.theta_prior.assign(to_size(options_.topics), token_weight(census) * fit_defaults::theta_smoothing);
    if (options_.learn_prior) {
      extras_.on_stage(Stage::prior);
      start_.theta_prior = dirichlet_of(corpus_, start_.phi, start_.topic_shares,
                                        {.seed = options_.seed, .execution = options_.execution})
                               .alpha;
    }
  }

  /// Where they do not, leaving a non-zero out leaves nothing known of its word.
  [[nodiscard]] bool words_recur() const {
    const Census& census = corpus_.census();
    return census.nonzeros >= leave_out_defaults::least_documents_a_word * (census.word_totals.array() > 0).count();
  }

  [[nodiscard]] double mean_length() const {
    const Census& census = corpus_.census();
    return census.tokens / static_cast<double>(census.documents - census.empty_documents);
  }

  /// As if each document had more tokens, which were the usual share of background.
  [[nodiscard]] Row<double> background_prior(const Guidance& guidance) const {
    Row<double> prior = Row<double>::Zero(options_.topics);
    for (const Index topic : guidance.background) {
      prior[topic] = fit_defaults::background_pull * mean_length() * start_.topic_shares[topic];
    }
    return prior;
  }

  /// Passes until the stop, from the checkpoint if there is one. Those that finish the model after an observer's `Stop`
  /// are neither observed nor saved, so that the checkpoint goes on as if there had been none.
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
    const auto passes_left = [&] {
      return options_.passes.value_or(fit_defaults::max_passes) - static_cast<int>(em.history().size());
    };
    const StopReason reason = run_passes(passes_left(), pass, [&] { return em.has_converged(); });
    if (reason == StopReason::observer) {
      extras_.on_pass = [](const PassReport&) { return Continue; };
      extras_.on_stage = [](Stage) {};
      for (int left = std::min(em.begin_finishing(), passes_left()); left > 0 && !em.has_converged(); --left) {
        em.make_pass(documents...);
      }
    }
    return reason;
  }

  [[nodiscard]] Control observe(const PassReport& report) const {
    return corpus_.ranks().any(extras_.on_pass(report) == Stop) ? Stop : Continue;
  }

  [[nodiscard]] Policies<Scalar> with_phi_prior(double tokens = fit_defaults::phi_smoothing) const {
    Policies<Scalar> policies = extras_.policies;
    add_default_smoothing(policies, default_smoothing(corpus_, options_, tokens), corpus_.vocabulary(),
                          corpus_.words());
    return policies;
  }

  Model<Scalar> refine_leaving_out(const Guidance& guidance) {
    namespace defaults = leave_out_defaults;
    ArtmOptions em_settings = em_options(options_, false);
    if (!options_.passes) {
      em_settings.tolerance = start_.report.random_topics > 0 ? defaults::random_start_tolerance : defaults::tolerance;
      const double whole_length = mean_length() / token_weight(corpus_.census());
      em_settings.tolerance = std::min(em_settings.tolerance, defaults::document_tolerance / whole_length);
    }
    LeaveOutEm<Scalar> em(
        corpus_, std::move(start_.phi),
        {em_settings, options_.passes.value_or(fit_defaults::max_passes), with_phi_prior(defaults::phi_smoothing),
         with_phi_prior(defaults::last_phi_smoothing), background_prior(guidance)});
    start_.report.stop_reason = train(em);
    return std::move(em).finish(std::move(start_.report), guidance.topics);
  }

  Model<Scalar> refine_offline(const Guidance& guidance) {
    auto em = OfflineEm<Scalar>(corpus_, std::move(start_.phi), {}, {},
                                em_options(options_, start_.report.random_topics > 0), with_phi_prior());
    auto reason = train(em);
    if (options_.pruning) {
      extras_.on_stage(Stage::pruning);
      em.set_policies(extras_.policies);
      const Pruning pruning = *options_.pruning;
      const StopReason last = run_passes(pruning.passes, [&] { return observe(em.make_pass(&pruning)); });
      reason = last == StopReason::observer ? last : reason;
    }
    start_.report.stop_reason = reason;
    return std::move(em).finish(std::move(start_.report), guidance.topics);
  }

  Model<Scalar> refine_online(OnlineEm<Scalar> em) { return em.model(train(em, em.admit(corpus_))); }

  const Collection<Scalar>& corpus_;
  FitOptions options_;
  FitExtras<Scalar> extras_;
  StartingPoint<Scalar> start_;
  std::optional<CheckpointFile> checkpoint_;
};

template <Real Scalar>
Model<Scalar> fit(const Collection<Scalar>& corpus, const FitOptions& options, FitExtras<Scalar> extras,
                  BuildFlags /*flags*/ = {}) {
  return Fitting<Scalar>(corpus, options, std::move(extras)).fit();
}

template <Real Scalar>
Model<Scalar> update(const Model<Scalar>& model, const Collection<Scalar>& corpus, FitOptions options,
                     FitExtras<Scalar> extras, BuildFlags /*flags*/ = {}) {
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
extern template Model<float> fit(const Collection<float>&, const FitOptions&, FitExtras<float>, BuildFlags);
extern template Model<float> update(const Model<float>&, const Collection<float>&, FitOptions, FitExtras<float>,
                                    BuildFlags);
#endif

}  // namespace kedge::detail
