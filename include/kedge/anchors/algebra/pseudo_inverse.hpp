#pragma once

#include "kedge/anchors/algebra/subspace.hpp"

namespace kedge::detail {

struct PseudoInverse {
  PaddedMatrix<double> matrix;
  Index rank = 0;
};

/// Inverts a symmetric matrix that was computed in `Scalar`. Eigenvalues within that type's rounding count as zero.
template <Real Scalar>
PseudoInverse pseudo_inverse(Kernels kernels, const PaddedMatrix<double>& matrix) {
  PseudoInverse inverse{PaddedMatrix<double>(matrix.rows(), matrix.cols())};
  run_serially([&] {
    const SymmetricEigen eigen = symmetric_eigen(kernels, matrix);
    for (Index k = 0; k < matrix.rows(); ++k) {
      if (const double value = at(eigen.values, k); std::abs(value) > noise_in<Scalar>(eigen)) {
        const double* vector = eigen.vectors.data(k);
        for (Index i = 0; i < matrix.rows(); ++i) {
          add_multiple(kernels, vector[i] / value, vector, matrix.stride(), inverse.matrix.data(i));
        }
        ++inverse.rank;
      }
    }
  });
  return inverse;
}

}  // namespace kedge::detail
