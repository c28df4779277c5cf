#pragma once

#include <algorithm>

#include "kedge/core/distributions.hpp"
#include "kedge/model/parts.hpp"

namespace kedge::detail {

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
}

/// The number of words in each modality.
inline Eigen::VectorXd modality_sizes(ModalityIds modality_of, Index words) {
  Eigen::VectorXd sizes = Eigen::VectorXd::Zero(modality_of.count);
  for (Index w = 0; w < words; ++w) {
    ++sizes[modality_of[w]];
  }
  return sizes;
}

/// n_t with the smoothing of all of `words`, modalities x topics.
template <Real Scalar>
Matrix<double> smoothed_sizes(const SeenCounts<Scalar>& seen, ModalityIds modality_of, Index words) {
  return seen.sizes + modality_sizes(modality_of, words).asDiagonal() * seen.smoothing;
}

/// The counts that give `phi` when the smoothing alone is added to them. `totals` are the `smoothed_sizes`.
template <Real Scalar>
PaddedMatrix<Scalar> unsmoothed(const Matrix<Scalar>& phi, const SeenCounts<Scalar>& seen, ModalityIds modality_of,
                                const Matrix<double>& totals) {
  PaddedMatrix<Scalar> counts(phi.rows(), phi.cols());
  for (Index w = 0; w < phi.rows(); ++w) {
    const Scalar* row = &phi(w, 0);
    const double* total = &totals(modality_of[w], 0);
    const double* smoothing = &seen.smoothing(modality_of[w], 0);
    for (Index t = 0; t < phi.cols(); ++t) {
      counts(w, t) = std::max(static_cast<Scalar>(static_cast<double>(row[t]) * total[t] - smoothing[t]), Scalar{0});
    }
  }
  return counts;
}

}  // namespace kedge::detail
