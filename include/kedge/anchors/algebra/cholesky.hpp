#pragma once

// Eigen's LLT and its triangular solver bring in its blocked matrix products, which are slow to compile.

#include <cmath>

#include "kedge/core/padded_matrix.hpp"
#include "kedge/core/simd/vector_kernels.hpp"

namespace kedge::detail {

/// Takes the upper triangle of a symmetric A = L L' in `matrix`, and a lower triangular B in `lower`. Leaves L' in
/// place of A, and the solution of L X = B in place of B. Returns false, with both spoilt, unless A is positive
/// definite.
[[nodiscard]] inline bool cholesky_solve(Kernels kernels, PaddedMatrix<double>& matrix, PaddedMatrix<double>& lower) {
  for (Index i = 0; i < matrix.rows(); ++i) {
    // Kernels take whole cache lines, so the work starts at the one that holds the diagonal.
    const Index first = i - i % PaddedMatrix<double>::line;
    for (Index k = 0; k < i; ++k) {
      const double factor = -matrix(k, i);
      add_multiple(kernels, factor, &matrix(k, first), matrix.stride() - first, &matrix(i, first));
      add_multiple(kernels, factor, lower.data(k), PaddedMatrix<double>::padded(k + 1), lower.data(i));
    }
    const double pivot = matrix(i, i);
    if (!(pivot > 0)) {
      return false;
    }
    matrix.scale_row(i, 1 / std::sqrt(pivot));
    lower.scale_row(i, 1 / std::sqrt(pivot));
  }
  return true;
}

}  // namespace kedge::detail
