#pragma once

#include <cmath>
#include <vector>

#include "kedge/core/simd/dense_kernels.hpp"

namespace kedge::detail {

/// 1 over the length of each column, or 0 for a column of zeros.
template <Real Scalar>
std::vector<double> inverse_lengths(const PaddedMatrix<Scalar>& matrix) {
  std::vector<double> sums(to_size(matrix.cols()));
  for (Index i = 0; i < matrix.rows(); ++i) {
    for (Index j = 0; j < matrix.cols(); ++j) {
      at(sums, j) += static_cast<double>(matrix(i, j)) * static_cast<double>(matrix(i, j));
    }
  }
  for (double& sum : sums) {
    sum = sum > 0 ? 1 / std::sqrt(sum) : 0;
  }
  return sums;
}

/// Between each column of `left` and each of `right`, which may be the same. A column of zeros has cosines of 0.
template <Real Scalar>
Matrix<double> column_cosines(const Execution& execution, const PaddedMatrix<Scalar>& left,
                              const PaddedMatrix<Scalar>& right) {
  Matrix<double> cosines =
      inner_products(resolve(execution), left, right, &left == &right ? Shape::upper : Shape::full);
  const std::vector<double> of_left = inverse_lengths(left);
  const std::vector<double> of_right = &left == &right ? of_left : inverse_lengths(right);
  for (Index i = 0; i < cosines.rows(); ++i) {
    for (Index j = 0; j < cosines.cols(); ++j) {
      cosines(i, j) *= at(of_left, i) * at(of_right, j);
    }
  }
  return cosines;
}

}  // namespace kedge::detail
