#pragma once

#include "kedge/core/error.hpp"
#include "kedge/core/types.hpp"

namespace kedge {

/// Returns the share of the entries of Phi or Theta that are at most `threshold`. By default those are the exact zeros.
template <class Derived>
double sparsity(const Eigen::MatrixBase<Derived>& matrix, double threshold = 0) {
  detail::require(matrix.size() > 0, "sparsity needs a matrix with at least one entry");
  detail::require_non_negative("threshold", threshold);
  const Index zeros = (matrix.array().template cast<double>() <= threshold).count();
  return static_cast<double>(zeros) / static_cast<double>(matrix.size());
}

}  // namespace kedge
