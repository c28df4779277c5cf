#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "kedge/core/leaders.hpp"
#include "kedge/core/range.hpp"
#include "kedge/core/ranking.hpp"

namespace kedge::detail {

/// The `count` rows with the largest positive entries in a column, largest first. Ties go to the lower row.
template <Real Scalar>
std::vector<Index> top_rows(const Matrix<Scalar>& matrix, Index column, Index count, std::vector<Index> rows) {
  std::erase_if(rows, [&](Index row) { return matrix(row, column) <= 0; });
  return top_ids(std::move(rows), count, [&](Index row) { return matrix(row, column); });
}

template <Real Scalar>
std::vector<Index> top_rows(const Matrix<Scalar>& matrix, Index column, Index count) {
  return top_rows(matrix, column, count, ids_in({0, matrix.rows()}));
}

/// The same for every column, in one pass along the rows.
template <Real Scalar>
std::vector<std::vector<Index>> top_rows_by_column(const Matrix<Scalar>& matrix, Index count) {
  std::vector<Leaders> leaders(to_size(matrix.cols()), Leaders(to_size(count), 0));
  for (Index row = 0; row < matrix.rows(); ++row) {
    for (Index column = 0; column < matrix.cols(); ++column) {
      at(leaders, column).offer(row, static_cast<double>(matrix(row, column)));
    }
  }
  std::vector<std::vector<Index>> rows(leaders.size());
  std::ranges::transform(leaders, rows.begin(), &Leaders::ids);
  return rows;
}

}  // namespace kedge::detail
