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
                    TrainState<Scalar>& state, DocumentRows first_kind = mixture_rows) {
  DocumentStore<Scalar>& store = state.documents.emplace(corpus, state.topics());
  if (theta.size() == 0 && first_kind.are_counts) {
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
    auto rows = store.draft(mixture_rows, block.documents());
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
  store.commit(mixture_rows);
}

/// For online training from a Phi whose counts are unknown. `sizes` is modalities x topics.
template <Real Scalar>
void count_in_proportion(const Execution& execution, const Matrix<double>& sizes, TrainState<Scalar>& state) {
  state.counts.by_word = state.phi;
  scale_columns(execution, state.counts.by_word, modality_ids_of(state.vocabulary), sizes);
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
    counts = unsmoothed(model.phi(), seen, modality_of);
  } else {
    counts = PaddedMatrix<Scalar>(seen.by_word);
    // With no prior to make them anew, the zeros of a sparsed model would be lost.
    for (Index w = 0; seen.is_replaced && !roles.replaces_on(Side::phi) && w < counts.rows(); ++w) {
      for (Index t = 0; t < counts.cols(); ++t) {
        counts.data(w)[t] = state.phi.data(w)[t] == 0 && seen.smoothing(modality_of[w], t) == 0 ? 0 : counts.data(w)[t];
      }
    }
  }
  const FitReport& report = model.report();
  if (!report.topic_shares.empty()) {
    state.topic_tokens = RowView<const double>(report.topic_shares.data(), state.topics());
  }
  state.topic_tokens *= report.tokens / state.topic_tokens.sum();
  state.counts.by_topic = state.topic_tokens;
  state.has_counts = true;
}

inline void require_no_covariates(const Inference& inference) {
  require(inference.covariates.empty(),
          "a model with covariates cannot be updated, as they are learned from all the documents at once; fit anew, or "
          "clear inference.covariates by with_inference");
}

/// The options, with what a model insists on: thetaless training, frozen topics and the weights not given anew.
template <Real Scalar>
ArtmOptions continuing(const Model<Scalar>& model, ArtmOptions options) {
  require_no_covariates(model.inference());
  if (options.thetaless || model.report().thetaless) {
    options.thetaless = true;
    options.inner_steps = 1;
  }
  for (Index t = 0; t < model.topics(); ++t) {
    if (at(model.topic_info(), t).frozen) {
      options.frozen_topics.push_back(t);
    }
  }
  options.modality_weights.merge(ModalityWeights(model.inference().modality_weights));
  options.transaction_weights = model.inference().transaction_weights;
  return options;
}

/// A model's prior on Theta, wherever no regularizer's takes its place.
template <Real Scalar>
Row<double> theta_prior_of(const Model<Scalar>& model, const ArtmOptions& options, const Roles& roles) {
  const std::vector<double>& prior = model.inference().prior;
  if (prior.empty() || options.thetaless) {
    return {};
  }
  return left_to_default({.theta = RowView<const double>(prior.data(), std::ssize(prior))}, roles, {}).theta;
}

}  // namespace kedge::detail
