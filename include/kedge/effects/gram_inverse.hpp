#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "kedge/core/padded_matrix.hpp"
#include "kedge/core/simd/dense_kernels.hpp"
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

/// One step of Gauss-Jordan elimination on some rows, among which is the pivot's. A `factor` of 0 leaves it out.
inline void eliminate_within(Kernels kernels, Range rows, Index pivot, double factor, PaddedMatrix<double>& gram) {
  gram(pivot, pivot) = 1;
  gram.scale_row(pivot, factor);
  for (Index i = rows.begin; i < rows.end; ++i) {
    if (i != pivot) {
      add_multiple(kernels, -std::exchange(gram(i, pivot), 0.0), gram.data(pivot), gram.stride(), gram.data(i));
    }
  }
}

/// Takes the steps of all the `pivots`, whose own rows are done, on other `rows`.
inline void eliminate_from(Kernels kernels, Range rows, Range pivots, PaddedMatrix<double>& gram,
                           PaddedMatrix<double>& scratch) {
  const Product<double> product{gram.data(rows.begin) + pivots.begin,
                                gram.stride(),
                                1,
                                gram.data(pivots.begin),
                                scratch.data(),
                                rows.size(),
                                pivots.size(),
                                gram.stride()};
  dispatch<ProductKernel, double>(kernels, &product);
  for (Index i = rows.begin; i < rows.end; ++i) {
    std::fill_n(gram.data(i) + pivots.begin, pivots.size(), 0.0);
    add_multiple(kernels, -1.0, scratch.data(i - rows.begin), gram.stride(), gram.data(i));
  }
}

/// Inverts X'X in place. A column that the earlier ones explain is left out: its row and column become zeros. Returns
/// those columns.
inline std::vector<Index> invert_gram(Kernels kernels, PaddedMatrix<double>& gram) {
  constexpr Index panel = 48;
  std::vector<double> diagonal(to_size(gram.rows()));
  for (Index i = 0; i < gram.rows(); ++i) {
    at(diagonal, i) = gram(i, i);
  }
  std::vector<Index> redundant;
  PaddedMatrix<double> scratch(std::min(panel, gram.rows()), gram.cols());
  for (const Range pivots : split_evenly(gram.rows(), panel)) {
    for (Index k = pivots.begin; k < pivots.end; ++k) {
      const bool is_redundant = gram(k, k) <= 1e-9 * at(diagonal, k);
      if (is_redundant) {
        redundant.push_back(k);
      }
      eliminate_within(kernels, pivots, k, is_redundant ? 0 : 1 / gram(k, k), gram);
    }
    for (const Range rows : split_evenly(gram.rows(), panel)) {
      if (rows.begin != pivots.begin) {
        eliminate_from(kernels, rows, pivots, gram, scratch);
      }
    }
  }
  return redundant;
}

}  // namespace kedge::detail
