#pragma once

#include "kedge/anchors/subspace.hpp"

namespace kedge::detail {

struct PseudoInverse {
  Eigen::MatrixXd matrix;
  Index rank = 0;
};

/// Of a symmetric matrix whose entries were computed in `Scalar`. Eigenvalues within its rounding count as zero.
template <Real Scalar, class Symmetric>
PseudoInverse pseudo_inverse(const Symmetric& matrix) {
  PseudoInverse inverse;
  run_serially([&] {
    const Eigen::SelfAdjointEigenSolver<Symmetric> solver(matrix);
    const double noise = 64 * epsilon<Scalar> * solver.eigenvalues().cwiseAbs().maxCoeff();
    const Eigen::VectorXd values =
        solver.eigenvalues().unaryExpr([&](double x) { return std::abs(x) > noise ? 1 / x : 0.0; });
    const Eigen::MatrixXd scaled = solver.eigenvectors() * values.asDiagonal();
    inverse = {scaled.lazyProduct(solver.eigenvectors().transpose()), (values.array() != 0).count()};
  });
  return inverse;
}

}  // namespace kedge::detail
