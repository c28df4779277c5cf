#pragma once

#include <utility>

#include "kedge/artm/engine/starting_state.hpp"
#include "kedge/fit/plan/method.hpp"
#include "kedge/model/changing.hpp"

namespace kedge::detail {

template <Real Scalar>
bool has_zeros_to_keep(const Model<Scalar>& model) {
  const Row<Scalar> least = model.phi().colwise().minCoeff();
  for (Index t = 0; t < model.topics(); ++t) {
    if (least[t] == 0 && !at(model.topic_info(), t).frozen) {
      return true;
    }
  }
  return false;
}

/// For a model that does not know how many tokens it has seen.
inline double tokens_to_assume(const FitReport& report, const Census& fresh, Index words) {
  const auto documents = static_cast<double>(report.documents - report.empty_documents);
  return documents > 0 ? documents * fresh.tokens / static_cast<double>(fresh.documents - fresh.empty_documents)
                       : fit_defaults::assumed_tokens_a_word * token_weight(fresh) * static_cast<double>(words);
}

/// n_t within each modality, as far as a report tells. Without shares, topics are of one size, and modalities go by
/// their words.
inline Matrix<double> sizes_from(const FitReport& report, Index words, Index topics, ModalityIds modality_of) {
  const Eigen::VectorXd sizes = modality_sizes(modality_of, words);
  Matrix<double> tokens(modality_of.count, topics);
  for (Index m = 0; m < modality_of.count; ++m) {
    const double share = std::ssize(report.modality_shares) == modality_of.count
                             ? at(report.modality_shares, m)
                             : sizes[m] / static_cast<double>(words);
    for (Index t = 0; t < topics; ++t) {
      tokens(m, t) = report.tokens * share *
                     (report.topic_shares.empty() ? 1 / static_cast<double>(topics) : at(report.topic_shares, t));
    }
  }
  return tokens;
}

/// The model as `update` goes on from it: with counts, for as many tokens as it is to have seen, and with a smoothing.
template <Real Scalar>
Model<Scalar> start_of_update(const Model<Scalar>& model, const Collection<Scalar>& corpus, const Scale& scale,
                              const FitOptions& options) {
  ModelParts<Scalar> parts = parts_of(model);
  FitReport& report = parts.report;
  SeenCounts<Scalar>& seen = parts.seen;
  if (parts.vocabulary.empty() && !parts.vocabulary.input_words()) {
    parts.vocabulary = corpus.vocabulary();
  }
  const ModalityIds modality_of = modality_ids_of(parts.vocabulary);
  if (seen.sizes.rows() != modality_of.count || report.tokens == 0) {
    seen = {};
  }

  if (options.seen_tokens || report.tokens == 0) {
    report.assumed_tokens = options.seen_tokens.value_or(tokens_to_assume(report, corpus.census(), model.words()));
    if (!seen.empty()) {
      seen.sizes *= report.assumed_tokens / report.tokens;
      seen.by_word.to_change() *= static_cast<Scalar>(report.assumed_tokens / report.tokens);
    }
    report.tokens = report.assumed_tokens;
  }
  if (seen.empty()) {
    seen.sizes = sizes_from(report, model.words(), model.topics(), modality_of);
    seen.smoothing.setZero(modality_of.count, model.topics());
  }
  if (seen.smoothing.isZero(0) && !has_zeros_to_keep(model)) {
    seen.smoothing = em_defaults::priors(scale, model.topics(), false).phi;
  }
  if (modality_of.count > 1 && report.modality_shares.empty()) {
    const Eigen::VectorXd shares = seen.sizes.rowwise().sum() / seen.sizes.sum();
    report.modality_shares.assign(shares.begin(), shares.end());
  }
  return Model<Scalar>(std::move(parts));
}

/// `model` comes from `start_of_update`.
template <Real Scalar>
Inheritance inheritance_of(const Model<Scalar>& model, const FeatureSet& features, const Roles& roles) {
  const Matrix<double>& smoothing = seen_by(model).smoothing;
  return {model.report().tokens,
          model.report().mean_length,
          model.inference().token,
          smoothing,
          left_to_default({smoothing}, roles, model.vocabulary()).phi,
          theta_prior_of(model, features, roles)};
}

/// An update with documents that have none of the model's words.
template <Real Scalar>
Model<Scalar> with_empty_documents(const Model<Scalar>& model, Index documents) {
  ModelParts<Scalar> parts = parts_of(model);
  parts.report.documents += documents;
  parts.report.empty_documents += documents;
  return Model<Scalar>(std::move(parts));
}

}  // namespace kedge::detail
