#pragma once

#include <algorithm>
#include <cmath>
#include "kedge/anchors/algebra/symmetric_eigen.hpp"

#include "kedge/core/simd/dense_kernels.hpp"

namespace kedge::detail {

/// Topics x 2: principal coordinates of the Hellinger distance. It is Euclidean in the square roots of Phi, so one
/// matrix product gives every pair, where the Jensen-Shannon divergence would take K * K * V logarithms.
template <Real Scalar>
Matrix<double> topic_map(const Execution& execution, const Matrix<Scalar>& phi) {
  const Index topics = phi.cols();
  const PaddedMatrix<Scalar> roots(Matrix<Scalar>(phi.cwiseSqrt()));
  Matrix<double> gram = inner_products(execution, roots, roots) / 2;
  gram.rowwise() -= gram.colwise().mean().eval();
  gram.colwise() -= gram.rowwise().mean().eval();
  const SymmetricEigen eigen = symmetric_eigen(execution.kernels, PaddedMatrix<double>(gram));
  Matrix<double> points = Matrix<double>::Zero(topics, 2);
  for (Index axis = 0; axis < std::min<Index>(2, topics - 1); ++axis) {
    const auto direction = eigen.vectors.row(axis);
    const double length = std::sqrt(std::max(0.0, at(eigen.values, axis)));
    // An eigenvector's sign is arbitrary, and the map should not flip with it.
    const double scale = direction.maxCoeff() >= -direction.minCoeff() ? length : -length;
    points.col(axis) = direction.matrix().transpose() * scale;
  }
  return points;
}

}  // namespace kedge::detail
