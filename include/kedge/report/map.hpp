#pragma once

#include <algorithm>
#include <cmath>
#include "kedge/anchors/algebra/subspace.hpp"

#include "kedge/core/simd/dense_kernels.hpp"

namespace kedge::detail {

/// Topics x 2: principal coordinates of the Hellinger distance. It is Euclidean in the square roots of Phi, so one
/// matrix product gives every pair, where the Jensen-Shannon divergence would take K * K * V logarithms.
template <Real Scalar>
Matrix<double> topic_map(const Execution& execution, const Matrix<Scalar>& phi) {
  const Index topics = phi.cols();
  PaddedMatrix<Scalar> roots(phi);
  roots.view() = roots.view().sqrt();
  Matrix<double> gram = inner_products(execution, roots, roots, Shape::upper) / 2;
  gram.rowwise() -= gram.colwise().mean().eval();
  gram.colwise() -= gram.rowwise().mean().eval();
  // For many topics, all the eigenvectors would cost more than the rest of the report.
  const PaddedMatrix<double> centred(gram);
  const auto times = [&](const auto& x, auto& out) { multiply(execution, centred, x, out); };
  const Eigenpairs<double> pairs = top_eigenpairs(
      execution, times, random_basis<double>(topics, std::min<Index>(topics, 32), Random(1, Stream::subspace)), 2, 30);

  Matrix<double> points = Matrix<double>::Zero(topics, 2);
  for (Index axis = 0; axis < std::min(pairs.values.size(), topics - 1); ++axis) {
    const auto direction = pairs.images.view().col(axis);
    const double length = 1 / std::sqrt(pairs.values[axis]);
    // An eigenvector's sign is arbitrary, and the map should not flip with it.
    const double scale = direction.maxCoeff() >= -direction.minCoeff() ? length : -length;
    points.col(axis) = direction.matrix() * scale;
  }
  return points;
}

}  // namespace kedge::detail
