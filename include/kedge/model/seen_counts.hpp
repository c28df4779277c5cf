#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>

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
  require(std::isfinite(std::accumulate(seen.by_word.data(), seen.by_word.data() + seen.by_word.size(), 0.0)),
          "the counts must be finite");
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
  const Eigen::VectorXd words = modality_sizes(modality_of, phi.rows());
  PaddedMatrix<Scalar> counts(phi.rows(), phi.cols());
  for (Index w = 0; w < phi.rows(); ++w) {
    const Index m = modality_of[w];
    for (Index t = 0; t < phi.cols(); ++t) {
      const double total = seen.sizes(m, t) + words[m] * seen.smoothing(m, t);
      counts(w, t) = static_cast<Scalar>(std::max(static_cast<double>(phi(w, t)) * total - seen.smoothing(m, t), 0.0));
    }
  }
  return counts;
}

}  // namespace kedge::detail
