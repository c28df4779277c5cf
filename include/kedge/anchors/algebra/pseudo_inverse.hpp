#pragma once

#include "kedge/anchors/algebra/subspace.hpp"

namespace kedge::detail {

struct PseudoInverse {
  PaddedMatrix<double> matrix;
  Index rank = 0;
};

/// Inverts a symmetric matrix that was computed in `Scalar`. Eigenvalues within that type's rounding count as zero.
template <Real Scalar>
PseudoInverse pseudo_inverse(const Execution& execution, const PaddedMatrix<double>& matrix) {
  SymmetricEigen eigen;
  run_serially([&] { eigen = symmetric_eigen(execution.kernels, matrix); });
  PaddedMatrix<double> scaled = eigen.vectors;
  Index rank = 0;
  for (Index k = 0; k < matrix.rows(); ++k) {
    const bool is_noise = std::abs(at(eigen.values, k)) <= noise_in<Scalar>(eigen);
    scaled.scale_row(k, is_noise ? 0 : 1 / at(eigen.values, k));
    rank += is_noise ? 0 : 1;
  }
  return {PaddedMatrix<double>(inner_products(execution, scaled, eigen.vectors, Shape::upper)), rank};
}

}  // namespace kedge::detail
