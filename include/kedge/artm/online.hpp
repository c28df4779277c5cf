#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "kedge/artm/engine/beginning.hpp"
#include "kedge/artm/engine/outcome.hpp"
#include "kedge/artm/engine/stopping.hpp"
#include "kedge/artm/observer.hpp"
#include "kedge/regularizers/prior.hpp"

namespace kedge {

/// This trainer runs online EM, which updates Phi after every batch of documents from a running average of their counts
/// n_wt. It keeps neither the documents nor Theta. If a batch throws, the trainer is left as it was before that batch.
///
/// @include new_documents.cpp
template <Real Scalar = float>
class OnlineArtm {
 public:
  /// Goes on from a model. `functors` are any regularizers and at most one loss.
  ///
  /// The model's documents count as seen once, and its vocabulary serves to match words. Thetaless training, frozen
  /// topics and modality weights stay. The model's default smoothing of Phi and its prior on Theta stay too, unless a
  /// functor takes their place.
  template <class... Functors>
  explicit OnlineArtm(const Model<Scalar>& start, const OnlineOptions& options = {}, Functors... functors)
      : OnlineArtm(detail::Policies<Scalar>::of(std::move(functors)...), whole_of(flat(start)), options,
                   start.hidden_topics()) {}

  /// Starts from `phi` (words x topics), with no documents counted as seen.
  template <class Derived, class... Functors>
  explicit OnlineArtm(const Eigen::MatrixBase<Derived>& phi, const OnlineOptions& options = {}, Functors... functors)
      : OnlineArtm(Model<Scalar>(phi), options, std::move(functors)...) {}

  /// Makes up to `passes` passes over documents that are new to the trainer, and returns why it ended. It ends early if
  /// the observer returns `Stop` or the tolerance is met. Words are matched as in `Model::transform()`. Streamed
  /// documents are shuffled only within each block of up to 32,768.
  template <TrainingDocuments Input, Observer F = detail::NoObserver>
  StopReason run(Input&& documents, int passes = 1, F&& observer = {}) {  // NOLINT(*-missing-std-forward)
    detail::require_at_least("passes", passes, 1);
    const detail::TrainState<Scalar>& state = trainer_.state;
    const detail::Collection<Scalar> corpus = admit(detail::Collection<Scalar>(
        detail::in_words_of(detail::to_stored<Scalar>(documents), state.vocabulary, state.phi.rows())));
    const int earlier = state.passes();
    const auto pass = [&] {
      return detail::notify(observer, trainer_.pass(plan_.phase_of(state.passes() + 1, earlier), corpus));
    };
    // The opening pass leaves less out, so its perplexity does not compare with the next.
    const int unwatched = plan_.has_opening ? std::max(earlier, options_.em.fast_passes) + 1 : 0;
    return stop_reason_ =
               detail::run_passes(passes, pass, [&] { return detail::has_settled(main_phase(), state, unwatched); });
  }

  /// Returns a copy of the present p(word | topic), words x topics.
  [[nodiscard]] Matrix<Scalar> phi() const {
    return hidden_topics_ > 0 ? model().phi() : trainer_.finished_phi(main_phase());
  }
  /// Returns the reports of this trainer's own passes. Schedules count these passes, and not those of the starting
  /// model.
  [[nodiscard]] std::vector<PassReport> history() const { return trainer_.state.history; }

  /// Returns the present topics as a model, with the inference that they were trained for.
  [[nodiscard]] Model<Scalar> model() const {
    detail::Origin origin = origin_;
    origin.report.stop_reason = stop_reason_ == StopReason::not_run ? origin.report.stop_reason : stop_reason_;
    return Model<Scalar>(detail::hiding(
        detail::outcome_of(trainer_, plan_, main_phase(), options_.em, std::move(origin)), hidden_topics_));
  }

 private:
  OnlineArtm(detail::Policies<Scalar> policies, const Model<Scalar>& start, OnlineOptions options, Index hidden_topics)
      : hidden_topics_(hidden_topics),
        options_(continuing(start, std::move(options))),
        policies_(std::move(policies)),
        origin_{start.report(), start.topic_info(), options_.rescale, start.inference()},
        trainer_({start.phi(), start.vocabulary()}, options_.em.execution, detail::OnFailure::keep_state),
        request_{.em = options_.em,
                 .batches = {options_.batch_size, options_.shuffle},
                 .theta_prior = detail::theta_prior_of(start, options_.em, policies_.regularizers.roles())} {
    detail::TrainState<Scalar>& state = trainer_.state;
    policies_.check({start.words(), start.topics(), 0, start.vocabulary()}, options_.em);
    state.random = detail::Random(options_.seed, detail::Stream::shuffling);
    if (options_.rescale && !start.report().topic_shares.empty()) {
      state.topic_tokens = RowView<const double>(start.report().topic_shares.data(), start.topics());
    }
    if (options_.rescale && !seen_by(start).empty()) {
      detail::take_counts_of(start, policies_.regularizers.roles(), state);
      request_.defaults.phi = seen_by(start).smoothing;
    }
    state.updates = options_.rescale ? batches_seen() : 0;
    plan_ = detail::Planner(request_, policies_, state.vocabulary).plan();
  }

  static Model<Scalar> flat(const Model<Scalar>& start) {
    detail::require(start.levels() == 1, "OnlineArtm trains one level, but the model has ", start.levels(),
                    "; use update, or without_parents");
    return start;
  }

  static OnlineOptions continuing(const Model<Scalar>& start, OnlineOptions options) {
    detail::require(!start.inference().one_topic,
                    "OnlineArtm fits mixtures of topics, but the model has one topic a document; use update");

    options.em = detail::continuing(start, std::move(options.em));
    return detail::resolve(std::move(options));
  }

  /// Counts new documents as seen, and returns them as passes take them. They are in the model's words.
  detail::Collection<Scalar> admit(const detail::Collection<Scalar>& documents) {
    detail::TrainState<Scalar>& state = trainer_.state;
    detail::require(documents.census().nonzeros > 0, "the documents have no tokens that the model knows");
    detail::require_no_obstacle_to_order(
        {.batches = request_.batches, .has_transactions = detail::has_transactions(documents.census())}, policies_);
    detail::require_training_memory<Scalar>(std::min(documents.census().documents, options_.batch_size),
                                            state.phi.rows(), state.topics(), options_.em.execution);
    detail::Collection<Scalar> corpus = detail::weighted(documents, options_.em.modality_weights);
    if (state.vocabulary.empty() && !state.vocabulary.input_words()) {
      learn_vocabulary(corpus.vocabulary());
    }
    detail::count_as_seen(corpus, origin_.report);
    if (!state.has_counts) {
      detail::count_in_proportion(options_.em.execution, starting_sizes(), state);
    }
    request_.blend = detail::FadingMean{options_.offset, options_.decay, options_.rescale ? origin_.report.tokens : 0,
                                        batches_seen()};
    if (options_.em.leave_one_out) {
      const detail::Scale scale = detail::scale_of(documents, options_.em.modality_weights)
                                      .times(origin_.report.tokens / corpus.census().tokens);
      const detail::Priors defaults = detail::em_defaults::priors(scale, state.topics(), true);
      request_.defaults = {request_.defaults.phi.size() > 0 ? request_.defaults.phi : defaults.phi,
                           request_.theta_prior.size() > 0 ? detail::Row<double>() : defaults.theta};
      detail::scale_to(scale, state.topics(), request_);
    }
    plan_ = detail::Planner(request_, policies_, state.vocabulary).plan();
    return corpus;
  }

  /// A bare Phi learns of its modalities only from the first documents.
  void learn_vocabulary(const Vocabulary& vocabulary) {
    detail::TrainState<Scalar>& state = trainer_.state;
    if (modality_ids_of(vocabulary).count > 1) {
      detail::TrainState<Scalar> divided(state.phi.unpadded(), vocabulary);
      state.phi = std::move(divided.phi);
      state.sizes = std::move(divided.sizes);
      state.has_counts = false;
      request_.defaults.phi = {};
    }
    state.vocabulary = vocabulary;
  }

  /// The running counts start in proportion to those that gave Phi.
  [[nodiscard]] Matrix<double> starting_sizes() const {
    Matrix<double> sizes(modality_ids_of(trainer_.state.vocabulary).count, trainer_.state.topics());
    for (Index m = 0; m < sizes.rows(); ++m) {
      const bool is_shared = options_.rescale && sizes.rows() > 1;
      sizes.row(m) = trainer_.state.topic_tokens * (is_shared ? detail::at(origin_.report.modality_shares, m) : 1);
    }
    return sizes;
  }

  [[nodiscard]] double batches_seen() const {
    return static_cast<double>(std::max<Index>(0, origin_.report.documents - origin_.report.empty_documents)) /
           static_cast<double>(options_.batch_size);
  }

  [[nodiscard]] const detail::Phase<Scalar>& main_phase() const { return detail::at(plan_.phases, plan_.main_index); }

  Index hidden_topics_;
  OnlineOptions options_;
  detail::Policies<Scalar> policies_;
  detail::Origin origin_;
  detail::Trainer<Scalar> trainer_;
  detail::Request request_;
  detail::Plan<Scalar> plan_;
  StopReason stop_reason_ = StopReason::not_run;
};

/// An online trainer works in double if its starting Phi does, and otherwise in float.
template <class Derived, class... Functors>
OnlineArtm(const Eigen::MatrixBase<Derived>&, const OnlineOptions& = {}, Functors...)
    -> OnlineArtm<detail::ScalarOf<Derived>>;

}  // namespace kedge
