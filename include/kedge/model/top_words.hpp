#pragma once

#include <utility>
#include <vector>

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

}  // namespace kedge::detail
