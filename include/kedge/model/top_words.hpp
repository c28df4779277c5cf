#pragma once

#include <utility>
#include <vector>

#include "kedge/core/ranking.hpp"

namespace kedge::detail {

/// The rows of a column's `count` largest positive entries, largest first. Ties go to the lower row.
template <Real Scalar>
std::vector<Index> top_rows(const Matrix<Scalar>& matrix, Index column, Index count) {
  std::vector<Index> rows;
  for (Index row = 0; row < matrix.rows(); ++row) {
    if (matrix(row, column) > 0) {
      rows.push_back(row);
    }
  }
  return top_ids(std::move(rows), count, [&](Index row) { return matrix(row, column); });
}

}  // namespace kedge::detail
