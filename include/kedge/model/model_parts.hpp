#pragma once

#include <cmath>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/inference/token_em.hpp"
#include "kedge/model/seen_counts.hpp"

namespace kedge::detail {

template <class T>
void require_empty_or_size(std::string_view name, const std::vector<T>& list, Index size, std::string_view of_what) {
  require(list.empty() || std::ssize(list) == size, name, " has ", list.size(), " entries, but phi has ", size, ' ',
          of_what);
}

inline void check(const Inference& inference, Index topics, const Vocabulary& vocabulary) {
  require_at_least("inference.steps", inference.steps, 1);
  require_at_least("inference.shortlist", inference.shortlist, 0);
  require_empty_or_size("inference.prior", inference.prior, topics, "topics");
  for (const double entry : inference.prior) {
    require(std::isfinite(static_cast<float>(entry)), "inference.prior must be finite, got ", entry);
  }
  require(inference.token >= 1e-30 && inference.token <= 1e30, "inference.token must be from 1e-30 to 1e30, got ",
          inference.token);
  weights_in_order(inference.modality_weights, vocabulary);
  check_transaction_weights(inference.transaction_weights);
  check(inference.covariates, topics);
  require(!inference.one_topic || inference.covariates.empty(),
          "inference.one_topic excludes covariates, which give a prior on mixtures of topics");
}

inline void check(const FitReport& report, Index words, Index topics, Index modalities) {
  require_empty_or_size("report.topic_shares", report.topic_shares, topics, "topics");
  require_empty_or_size("report.modality_shares", report.modality_shares, modalities, "modalities");
  for (const double share : report.topic_shares) {
    require_non_negative("report.topic_shares", share);
  }
  for (const double share : report.modality_shares) {
    require_non_negative("report.modality_shares", share);
  }
  require_non_negative("report.tokens", report.tokens);
  require_non_negative("report.assumed_tokens", report.assumed_tokens);
  require_non_negative("report.mean_length", report.mean_length);
  require_at_least("report.documents", report.documents, 0);
  for (const Anchor& anchor : report.anchors) {
    for (const Index word : anchor.words) {
      require(word >= 0 && word < words, "report.anchors must be from 0 to ", words - 1, ", got ", word);
    }
  }
}

template <Real Scalar>
void check(const Lineage<Scalar>& lineage, Index topics) {
  const Index parents = lineage.parent ? lineage.parent->phi.cols() : 0;
  require(lineage.psi.cols() == parents && (parents == 0 || lineage.psi.rows() == topics), "psi must be ", topics,
          " x ", parents, ", got ", lineage.psi.rows(), " x ", lineage.psi.cols());
  require_non_negative("psi", lineage.psi);
  require(lineage.levels() <= most_levels, "a hierarchy can have at most ", most_levels, " levels");
}

/// Checks the parts against each other, and normalises Phi.
template <Real Scalar>
ModelParts<Scalar> completed(ModelParts<Scalar> parts) {
  const Index words = parts.phi.rows();
  const Index topics = parts.phi.cols();
  require_word_ids_fit(words);
  require_size(parts.vocabulary, words, "phi has", "rows");
  const ModalityIds modality_of = modality_ids_of(parts.vocabulary);
  parts.phi.normalise(modality_of);
  check(parts.inference, topics, parts.vocabulary);
  check(parts.report, words, topics, modality_of.count);
  check(parts.seen, words, topics, modality_of.count);
  if (const std::optional<Coding>& coding = parts.inference.coding) {
    require(parts.inference.one_topic && !parts.inference.prior.empty() && !parts.seen.empty() && !parts.whole,
            "inference.coding is only for the categories of a fit");
    for (const double weight : {coding->sizes, coding->words, coding->seeds}) {
      require_non_negative("inference.coding", weight);
    }
  }
  check(parts.lineage, topics);
  normalise_columns(parts.lineage.psi);
  require_empty_or_size("the topics' information", parts.topics, topics, "topics");
  parts.topics.resize(to_size(topics));
  return parts;
}

/// These rows and columns of a matrix, or nothing of an empty one.
template <Real Scalar>
Matrix<Scalar> submatrix(const Matrix<Scalar>& matrix, const std::vector<Index>& rows, const std::vector<Index>& cols) {
  if (matrix.size() == 0) {
    return {};
  }
  Matrix<Scalar> part = uninitialised<Scalar>(std::ssize(rows), std::ssize(cols));
  for (Scalar* entry = part.data(); const Index row : rows) {
    entry = std::ranges::transform(cols, entry, [&](Index col) { return matrix(row, col); }).out;
  }
  return part;
}

/// The counts of these words, which are in these modalities, and topics.
template <Real Scalar>
SeenCounts<Scalar> submatrix(const SeenCounts<Scalar>& seen, const std::vector<Index>& words,
                             const std::vector<Index>& modalities, const std::vector<Index>& topics) {
  return {submatrix(seen.sizes, modalities, topics), submatrix(seen.smoothing, modalities, topics),
          submatrix(*seen.by_word, words, topics), seen.is_regularized, seen.is_replaced};
}

template <Real Scalar>
ModelParts<Scalar> with_topics(const ModelParts<Scalar>& all, const std::vector<Index>& ids) {
  const std::vector<Index> words = ids_in({0, all.phi.rows()});
  ModelParts<Scalar> kept{submatrix(*all.phi, words, ids),
                          all.vocabulary,
                          all.inference,
                          all.report,
                          picked(all.topics, ids),
                          submatrix(all.seen, words, ids_in({0, all.seen.sizes.rows()}), ids),
                          {all.lineage.parent, submatrix(all.lineage.psi, ids, ids_in({0, all.lineage.psi.cols()}))}};
  kept.inference.prior = picked(all.inference.prior, ids);
  const Matrix<double>& coefficients = all.inference.covariates.coefficients;
  kept.inference.covariates.coefficients = submatrix(coefficients, ids_in({0, coefficients.rows()}), ids);
  kept.report.topic_shares = picked(all.report.topic_shares, ids);
  kept.report.anchors = picked(all.report.anchors, ids);
  kept.report.random_topics = 0;
  for (Index t = 0; t < std::ssize(ids); ++t) {
    const bool has_anchor = t < std::ssize(kept.report.anchors) && !at(kept.report.anchors, t).words.empty();
    kept.report.random_topics += has_anchor || at(kept.topics, t).frozen || at(kept.topics, t).background ? 0 : 1;
  }
  return kept;
}

template <Real Scalar>
ModelParts<Scalar> with_modality(const ModelParts<Scalar>& all, std::string_view modality) {
  const std::vector<Index> ids = words_of_modality(all.vocabulary, all.phi.rows(), modality);
  const Index index = all.vocabulary.modality_index(modality);
  const std::vector<Index> topics = ids_in({0, all.phi.cols()});
  ModelParts<Scalar> kept{submatrix(*all.phi, ids, topics),
                          pick_words(all.vocabulary, ids),
                          all.inference,
                          all.report,
                          all.topics,
                          submatrix(all.seen, ids, {index}, topics),
                          all.lineage};
  std::erase_if(kept.inference.modality_weights,
                [&](const auto& weight) { return all.vocabulary.modality_index(weight.first) != index; });
  if (!all.report.modality_shares.empty()) {
    kept.report.tokens *= at(all.report.modality_shares, index);
    kept.report.modality_shares.clear();
  }
  const std::vector<Index> new_ids = positions_in(ids, all.phi.rows());
  for (Anchor& anchor : kept.report.anchors) {
    anchor.words = picked(new_ids, anchor.words);
    std::erase(anchor.words, -1);
  }
  return kept;
}

}  // namespace kedge::detail
