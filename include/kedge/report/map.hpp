#pragma once

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <cmath>

#include "kedge/core/simd/dense_kernels.hpp"

namespace kedge::detail {

/// Topics x 2: principal coordinates of the Hellinger distance. It is Euclidean in the square roots of Phi, so one
/// matrix product gives every pair, where the Jensen-Shannon divergence would take K * K * V logarithms.
template <Real Scalar>
Matrix<double> topic_map(const Execution& execution, const Matrix<Scalar>& phi) {
  const Index topics = phi.cols();
  const PaddedMatrix<Scalar> roots(Matrix<Scalar>(phi.cwiseSqrt()));
  Eigen::MatrixXd gram = inner_products(execution, roots, roots) / 2;
  Matrix<double> points = Matrix<double>::Zero(topics, 2);
  run_serially([&] {
    gram.rowwise() -= gram.colwise().mean().eval();
    gram.colwise() -= gram.rowwise().mean().eval();
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(gram);
    for (Index axis = 0; axis < std::min<Index>(2, topics - 1); ++axis) {
      const Eigen::VectorXd direction = solver.eigenvectors().col(topics - 1 - axis);
      const double length = std::sqrt(std::max(0.0, solver.eigenvalues()[topics - 1 - axis]));
      // An eigenvector's sign is arbitrary, and the map should not flip with it.
      points.col(axis) = direction * (direction.maxCoeff() >= -direction.minCoeff() ? length : -length);
    }
  });
  return points;
}

}  // namespace kedge::detail
