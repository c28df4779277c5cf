#pragma once

#include <cmath>

#include "kedge/core/distributions.hpp"
#include "kedge/core/padded_matrix.hpp"

namespace kedge::detail {

/// The tokens behind Phi, apart from what was added to them. An update that took Phi itself for the counts would
/// regularize them again in every call.
template <Real Scalar>
struct SeenCounts {
  /// n_t within each modality, modalities x topics. Empty if the model does not know its counts.
  Matrix<double> sizes{};
  /// What the default smoothing added to every n_wt, likewise.
  Matrix<double> smoothing{};
  /// n_wt, words x topics. It is kept only where Phi is more than those counts and that smoothing, normalised.
  Matrix<Scalar> by_word{};
  /// Whether regularizers besides the smoothing have shaped Phi.
  bool is_regularized = false;
  /// Whether one of them took the place of that smoothing, as sparsing does.
  bool is_replaced = false;

  [[nodiscard]] bool empty() const { return sizes.size() == 0; }
};

template <Real Scalar>
void check(const SeenCounts<Scalar>& seen, Index words, Index topics, Index modalities) {
  const auto has_shape = [&](const auto& matrix, Index rows) {
    return matrix.rows() == rows && matrix.cols() == topics;
  };
  require(seen.empty() || (has_shape(seen.sizes, modalities) && has_shape(seen.smoothing, modalities)),
          "the counts' sizes must be ", modalities, " x ", topics);
  require(seen.by_word.size() == 0 || (!seen.empty() && has_shape(seen.by_word, words)), "the counts must be ", words,
          " x ", topics);
  require_non_negative("the counts' sizes", seen.sizes);
  require_non_negative("the counts' smoothing", seen.smoothing);
  require(std::isfinite(seen.by_word.template cast<double>().sum()), "the counts must be finite");
}

/// The number of words in each modality.
inline Eigen::VectorXd modality_sizes(ModalityIds modality_of, Index words) {
  Eigen::VectorXd sizes = Eigen::VectorXd::Zero(modality_of.count);
  for (Index w = 0; w < words; ++w) {
    ++sizes[modality_of[w]];
  }
  return sizes;
}

/// The counts that give `phi` when the smoothing alone is added to them.
template <Real Scalar>
PaddedMatrix<Scalar> unsmoothed(const Matrix<Scalar>& phi, const SeenCounts<Scalar>& seen, ModalityIds modality_of) {
  const Matrix<double> totals = seen.sizes + modality_sizes(modality_of, phi.rows()).asDiagonal() * seen.smoothing;
  PaddedMatrix<Scalar> counts(phi.rows(), phi.cols());
  for (Index w = 0; w < phi.rows(); ++w) {
    const auto smoothed = phi.row(w).template cast<double>().cwiseProduct(totals.row(modality_of[w]));
    counts.row(w) = (smoothed - seen.smoothing.row(modality_of[w])).array().max(0).template cast<Scalar>();
  }
  return counts;
}

}  // namespace kedge::detail
