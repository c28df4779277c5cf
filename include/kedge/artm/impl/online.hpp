#pragma once

#include <algorithm>

#include "kedge/artm/engine/training.hpp"
#include "kedge/artm/extensions/covariate_priors.hpp"
#include "kedge/artm/plan/documents.hpp"
#include "kedge/model/hidden_topics.hpp"

namespace kedge {

template <Real Scalar>
struct OnlineArtm<Scalar>::Session {
  /// `start` has its hidden topics after the others.
  Session(const Model<Scalar>& start, Index hidden, const OnlineOptions& given,
          const detail::Policies<Scalar>& policies)
      : hidden_topics(hidden),
        options(continuing(start, given)),
        features(checked_features(start, policies)),
        inference(start.inference()),
        theta_prior(detail::theta_prior_of(start, features, policies.regularizers.roles())),
        training({start.phi(), start.vocabulary()}, {start.report(), start.topic_info(), options.rescale, inference},
                 method(features, {}, start.topics()), policies, detail::OnFailure::keep_state) {
    detail::TrainState<Scalar>& state = training.state();
    state.random = detail::Random(options.seed, detail::Stream::shuffling);
    if (options.rescale && !start.report().topic_shares.empty()) {
      state.topic_tokens = RowView<const double>(start.report().topic_shares.data(), start.topics());
    }
    if (options.rescale && !seen_by(start).empty()) {
      detail::take_counts_of(start, policies.regularizers.roles(), state);
      smoothing = seen_by(start).smoothing;
    }
    state.updates = options.rescale ? batches_seen() : 0;
    training.extensions() = detail::extensions_of<Scalar>(inference.covariates, {});
  }

  /// Adds what the model insists on: thetaless training, frozen topics, and the weights that are not given anew.
  static OnlineOptions continuing(const Model<Scalar>& start, OnlineOptions options) {
    ArtmOptions& em = options.em;
    em.thetaless = em.thetaless || start.report().thetaless;
    em.inner_steps = em.thetaless ? 1 : em.inner_steps;
    const std::vector<Index> frozen = detail::frozen_among(start.topic_info());
    em.frozen_topics.insert(em.frozen_topics.end(), frozen.begin(), frozen.end());
    detail::keep_earlier_weights(em.modality_weights, start.inference().modality_weights, start.vocabulary());
    return detail::resolve(std::move(options));
  }

  [[nodiscard]] detail::FeatureSet checked_features(const Model<Scalar>& start,
                                                    const detail::Policies<Scalar>& policies) const {
    detail::FeatureSet all =
        detail::FeatureSet{{detail::feature::online, true}} | detail::features_of(start.inference());
    require_no_conflict(all);
    all = all | detail::features_of(options.em) | features_of(policies);
    require_no_conflict(all);
    const ModelShape shape{start.words(), start.topics(), 0, start.vocabulary()};
    detail::check(options.em, shape);
    policies.check(shape);
    return all;
  }

  /// Tokens can be left out only once there are documents to give a `scale`.
  [[nodiscard]] detail::Method method(const detail::FeatureSet& present, const detail::Scale& scale,
                                      Index topics) const {
    ArtmOptions em = options.em;
    em.leave_one_out = em.leave_one_out && scale.documents > 0;
    em.transaction_weights.merge(TransactionWeights(inference.transaction_weights));
    detail::Method chosen = stated_method(std::move(em), present, detail::Pace::online, scale, topics);
    chosen.batches = {options.batch_size, options.shuffle};
    chosen.theta_prior = theta_prior;
    chosen.defaults = {smoothing.size() > 0 ? smoothing : chosen.defaults.phi,
                       theta_prior.size() > 0 ? detail::Row<double>() : chosen.defaults.theta};
    return chosen;
  }

  /// Counts new documents as seen, and returns them as passes take them. They are in the model's words.
  detail::Collection<Scalar> admit(const detail::Collection<Scalar>& documents) {
    detail::TrainState<Scalar>& state = training.state();
    const FitReport& seen = training.origin.report;
    const Execution& execution = options.em.execution;
    detail::require(documents.census().nonzeros > 0, "the documents have no tokens that the model knows");
    const detail::FeatureSet present = features | features_of(documents);
    require_no_conflict(present);
    check_positions(documents, present, options.em.transaction_weights, state.topics(), execution);
    detail::require_training_memory<Scalar>(std::min(documents.census().documents, options.batch_size),
                                            state.phi.rows(), state.topics(), execution);
    detail::Collection<Scalar> corpus = as_trained(documents, present, options.em.modality_weights);
    training.extensions() =
        detail::extensions_of<Scalar>(inference.covariates, design_under(inference.covariates, corpus));
    if (state.vocabulary.empty() && !state.vocabulary.input_words()) {
      learn_vocabulary(corpus.vocabulary());
    }
    count_as_seen(corpus, training.origin.report);
    if (!state.has_counts) {
      count_in_proportion(execution, starting_sizes(), state);
    }
    const double growth = seen.tokens / corpus.census().tokens;
    detail::Method next = method(
        present,
        options.em.leave_one_out ? scale_of(documents, options.em.modality_weights).times(growth) : detail::Scale(),
        state.topics());
    const double weight = counted_tokens(corpus, present, next.em.transaction_weights) / corpus.census().tokens;
    next.blend =
        detail::FadingMean{options.offset, options.decay, options.rescale ? weight * seen.tokens : 0, batches_seen()};
    smoothing = next.defaults.phi;
    training.replan(std::move(next), training.policies());
    training.expect_new_documents();
    return corpus;
  }

  /// A bare Phi learns of its modalities only from the first documents.
  void learn_vocabulary(const Vocabulary& vocabulary) {
    detail::TrainState<Scalar>& state = training.state();
    if (modality_ids_of(vocabulary).count > 1) {
      detail::TrainState<Scalar> divided(state.phi.unpadded(), vocabulary);
      state.phi = std::move(divided.phi);
      state.sizes = std::move(divided.sizes);
      state.has_counts = false;
      smoothing = {};
    }
    state.vocabulary = vocabulary;
  }

  /// The running counts start in proportion to those that gave Phi.
  [[nodiscard]] Matrix<double> starting_sizes() const {
    const detail::TrainState<Scalar>& state = training.state();
    Matrix<double> sizes(modality_ids_of(state.vocabulary).count, state.topics());
    for (Index m = 0; m < sizes.rows(); ++m) {
      const bool is_shared = options.rescale && sizes.rows() > 1;
      sizes.row(m) = state.topic_tokens * (is_shared ? detail::at(training.origin.report.modality_shares, m) : 1);
    }
    return sizes;
  }

  [[nodiscard]] double batches_seen() const {
    const FitReport& seen = training.origin.report;
    return static_cast<double>(std::max<Index>(0, seen.documents - seen.empty_documents)) /
           static_cast<double>(options.batch_size);
  }

  Index hidden_topics;
  OnlineOptions options;
  detail::FeatureSet features;
  /// What stays of the starting model. Without a smoothing of Phi, the first default that is used stays.
  Inference inference;
  detail::Row<double> theta_prior;
  Matrix<double> smoothing;
  detail::Training<Scalar> training;
};

template <Real Scalar>
OnlineArtm<Scalar>::OnlineArtm(const detail::Policies<Scalar>& policies, const Model<Scalar>& start,
                               const OnlineOptions& options)
    : session_(std::in_place, whole_of(start), start.hidden_topics(), options, policies) {
  detail::require(start.levels() == 1, "OnlineArtm trains one level, but the model has ", start.levels(),
                  "; use update, or without_parents");
}

template <Real Scalar>
StopReason OnlineArtm<Scalar>::run_passes(detail::CorpusRef<Scalar> documents, int passes, detail::OnPass on_pass) {
  detail::require_at_least("passes", passes, 1);
  const detail::TrainState<Scalar>& state = session_->training.state();
  return session_->training.run(session_->admit(collection_in_words_of(documents, state.vocabulary, state.phi.rows())),
                                passes, on_pass);
}

template <Real Scalar>
Matrix<Scalar> OnlineArtm<Scalar>::phi() const {
  return session_->hidden_topics > 0 ? model().phi() : session_->training.phi();
}

template <Real Scalar>
std::vector<PassReport> OnlineArtm<Scalar>::history() const {
  return session_->training.state().history;
}

template <Real Scalar>
Model<Scalar> OnlineArtm<Scalar>::model() const {
  return Model<Scalar>(detail::hiding(session_->training.model(), session_->hidden_topics));
}

}  // namespace kedge
