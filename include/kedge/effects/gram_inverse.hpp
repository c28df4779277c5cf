#pragma once

#include <utility>
#include <vector>

#include "kedge/core/padded_matrix.hpp"
#include "kedge/core/simd/vector_kernels.hpp"

namespace kedge::detail {

/// The sum of the rows, each times its factor.
inline Row<double> weighted_sum(const PaddedMatrix<double>& rows, const Row<double>& factors) {
  Row<double> sum = Row<double>::Zero(rows.cols());
  for (Index i = 0; i < rows.rows(); ++i) {
    if (factors[i] != 0) {
      sum += factors[i] * rows.row(i);
    }
  }
  return sum;
}

/// Inverts X'X in place, a column at a time. A column that the earlier ones explain is left out: its row and column
/// become zeros. Returns those columns.
inline std::vector<Index> invert_gram(Kernels kernels, PaddedMatrix<double>& gram) {
  std::vector<double> diagonal(to_size(gram.rows()));
  for (Index i = 0; i < gram.rows(); ++i) {
    at(diagonal, i) = gram(i, i);
  }
  std::vector<Index> redundant;
  for (Index k = 0; k < gram.rows(); ++k) {
    const double pivot = gram(k, k);
    const bool is_redundant = pivot <= 1e-9 * at(diagonal, k);
    if (is_redundant) {
      redundant.push_back(k);
    }
    gram(k, k) = 1;
    gram.scale_row(k, is_redundant ? 0 : 1 / pivot);
    for (Index i = 0; i < gram.rows(); ++i) {
      if (i != k) {
        add_multiple(kernels, -std::exchange(gram(i, k), 0.0), gram.data(k), gram.stride(), gram.data(i));
      }
    }
  }
  return redundant;
}

}  // namespace kedge::detail
