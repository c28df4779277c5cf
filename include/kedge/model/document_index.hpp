#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kedge/model/model.hpp"

namespace kedge {

/// A document that a `DocumentIndex` has found.
struct Neighbour {
  /// The document has this row in the index's corpus or Theta.
  Index document = 0;
  /// From 0 to 1. It is near 1 only where the words leave little doubt that both have the same topics.
  double similarity = 0;
};

/// Finds the documents whose topics are nearest to those of a query. It compares only what a document's words add to
/// the prior, so a very short one is near to nothing. An index is immutable, so any number of threads may use it. It
/// takes two bytes for each entry of Theta, and a search reads them all once.
///
/// @include text_inferencer.cpp
class DocumentIndex {
 public:
  /// Indexes documents by their words alone, whatever covariates they have. Costs a `Model::transform()`.
  template <Real Scalar>
  DocumentIndex(const Model<Scalar>& model, const Corpus<Scalar>& documents, const Execution& execution = {})
      : DocumentIndex(model.with_inference(without_covariates(model.inference())),
                      model.transform(Corpus<Scalar>(documents, documents.vocabulary()), {.execution = execution})) {}

  /// Indexes the rows of `theta`, which the model's `transform()` gave. Throws if the model has covariates, whose part
  /// in a row cannot be told from that of the words.
  template <Real Scalar>
  DocumentIndex(const Model<Scalar>& model, const Matrix<Scalar>& theta);

  /// Returns the number of documents.
  [[nodiscard]] Index documents() const { return std::ssize(points_) / std::ssize(prior_); }

  /// Returns the `count` documents that are nearest to one row of Theta, the nearest first. Ties go to the lower row.
  /// Documents that have nothing in common with it are left out, so a query without a known word finds none.
  template <class Derived>
  [[nodiscard]] std::vector<Neighbour> nearest(const Eigen::MatrixBase<Derived>& query, Index count = 10) const {
    return nearest_to_mixture(query.template cast<double>(), count);
  }

  /// Returns the `count` others that are nearest to one of the index's own documents.
  [[nodiscard]] std::vector<Neighbour> nearest_to_document(Index document, Index count = 10) const;

 private:
  static Inference without_covariates(Inference inference) {
    inference.covariates = {};
    return inference;
  }

  template <Real Scalar>
  void place(std::span<const Scalar> mixture, std::span<std::int16_t> point) const;

  [[nodiscard]] std::vector<Neighbour> nearest_to_mixture(const Matrix<double>& query, Index count) const;
  [[nodiscard]] std::vector<Neighbour> search(std::span<const std::int16_t> point, Index count, Index left_out) const;

  /// The mixture of a document without words.
  std::vector<double> prior_;
  bool has_one_topic_ = false;
  /// A row for each document.
  std::vector<std::int16_t> points_;
};

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/model/impl/document_index.hpp"
#endif
