#pragma once

// From a Phi, a Theta or a model to a trainer's state.

#include <algorithm>
#include <utility>

#include "kedge/artm/plan/plan.hpp"
#include "kedge/model/model.hpp"

namespace kedge::detail {

/// For offline training. `theta` has a row for each of this rank's documents, or is empty for a uniform one, which is
/// kept as the rule of the first pass wants it.
template <Real Scalar>
void keep_documents(const Execution& execution, const Collection<Scalar>& corpus, const Matrix<Scalar>& theta,
                    TrainState<Scalar>& state, DocumentRows first_kind = DocumentRows::mixtures) {
  DocumentStore<Scalar>& store = state.documents.emplace(corpus, state.topics());
  if (theta.size() == 0 && first_kind != DocumentRows::mixtures) {
    for (const Range documents : corpus.blocks()) {
      static_cast<void>(store.draft(first_kind, documents));
      store.keep(documents);
    }
    state.topic_tokens.setConstant(corpus.census().tokens / static_cast<double>(state.topics()));
    store.commit(first_kind);
    return;
  }
  state.topic_tokens.setZero();
  corpus.for_each_block([&](const Block<Scalar>& block) {
    auto rows = store.draft(DocumentRows::mixtures, block.documents());
    for (Index d = 0; d < rows.rows(); ++d) {
      if (theta.size() == 0) {
        std::fill_n(&rows(d, 0), rows.cols(), 1 / static_cast<Scalar>(rows.cols()));
      } else {
        std::copy_n(&theta(block.documents().begin + d, 0), rows.cols(), &rows(d, 0));
      }
    }
    state.topic_tokens += tokens_by_topic<Scalar>(execution, block, rows);
    store.keep(block.documents());
  });
  corpus.ranks().sum(state.topic_tokens);
  store.commit(DocumentRows::mixtures);
}

/// For online training from a Phi whose counts are unknown. `sizes` is modalities x topics.
template <Real Scalar>
void count_in_proportion(const Execution& execution, const Matrix<double>& sizes, TrainState<Scalar>& state) {
  state.counts.by_word = state.phi;
  scale_columns(execution, state.counts.by_word, modality_ids_of(state.vocabulary), sizes);
  state.counts.by_topic = state.topic_tokens;
  state.has_counts = true;
}

template <Real Scalar>
void take_sizes_of(const Model<Scalar>& model, TrainState<Scalar>& state) {
  const FitReport& report = model.report();
  if (!report.topic_shares.empty()) {
    state.topic_tokens = RowView<const double>(report.topic_shares.data(), state.topics());
  }
  // The report's tokens are without the weights of transactions.
  const double tokens = model.inference().transaction_weights.empty() ? report.tokens : seen_by(model).sizes.sum();
  state.topic_tokens *= tokens / state.topic_tokens.sum();
  state.counts.by_topic = state.topic_tokens;
  state.has_counts = true;
}

/// For online training from a model that knows its counts. Regularizers of Phi take the place of those that shaped the
/// model. Without any, what those did stays.
template <Real Scalar>
void take_counts_of(const Model<Scalar>& model, const Roles& roles, TrainState<Scalar>& state) {
  const SeenCounts<Scalar>& seen = seen_by(model);
  const ModalityIds modality_of = modality_ids_of(state.vocabulary);
  PaddedMatrix<Scalar>& counts = state.counts.by_word;
  if (seen.by_word.size() == 0 || (seen.is_regularized && !roles.phi)) {
    counts = unsmoothed(model.phi(), seen, modality_of, smoothed_sizes(seen, modality_of, model.words()));
  } else {
    counts = PaddedMatrix<Scalar>(*seen.by_word);
    // With no prior to make them anew, the zeros of a sparsed model would be lost.
    for (Index w = 0; seen.is_replaced && !roles.replaces_on(Side::phi) && w < counts.rows(); ++w) {
      for (Index t = 0; t < counts.cols(); ++t) {
        counts.data(w)[t] = state.phi.data(w)[t] == 0 && seen.smoothing(modality_of[w], t) == 0 ? 0 : counts.data(w)[t];
      }
    }
  }
  take_sizes_of(model, state);
}

inline std::vector<Index> frozen_among(const std::vector<TopicInfo>& topics) {
  std::vector<Index> frozen = ids_in({0, std::ssize(topics)});
  std::erase_if(frozen, [&](Index t) { return !at(topics, t).frozen; });
  return frozen;
}

/// A model's prior on Theta, wherever no regularizer's takes its place.
template <Real Scalar>
Row<double> theta_prior_of(const Model<Scalar>& model, const FeatureSet& features, const Roles& roles) {
  const std::vector<double>& prior = model.inference().prior;
  if (prior.empty() || features.has(feature::thetaless)) {
    return {};
  }
  return left_to_default({.theta = RowView<const double>(prior.data(), std::ssize(prior))}, roles, {}).theta;
}

}  // namespace kedge::detail
