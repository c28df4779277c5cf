#pragma once

#include <cmath>

#include "kedge/core/simd/dense_kernels.hpp"

namespace kedge::detail {

/// A column of zeros stays so.
template <Real Scalar>
PaddedMatrix<Scalar> unit_columns(const Matrix<Scalar>& matrix) {
  Row<double> squares = Row<double>::Zero(matrix.cols());
  for (Index i = 0; i < matrix.rows(); ++i) {
    for (Index j = 0; j < matrix.cols(); ++j) {
      squares[j] += static_cast<double>(matrix(i, j)) * static_cast<double>(matrix(i, j));
    }
  }
  const Row<double> lengths = squares.sqrt();
  PaddedMatrix<Scalar> units(matrix.rows(), matrix.cols());
  for (Index i = 0; i < matrix.rows(); ++i) {
    for (Index j = 0; j < matrix.cols(); ++j) {
      units(i, j) = lengths[j] > 0 ? static_cast<Scalar>(static_cast<double>(matrix(i, j)) / lengths[j]) : 0;
    }
  }
  return units;
}

/// Between each column of `left` and each of `right`.
template <Real Scalar>
Matrix<double> column_cosines(const Execution& execution, const Matrix<Scalar>& left, const Matrix<Scalar>& right) {
  return inner_products(resolve(execution), unit_columns(left), unit_columns(right));
}

}  // namespace kedge::detail
