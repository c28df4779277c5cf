#pragma once

#include <algorithm>
#include <vector>

#include "kedge/core/types.hpp"

namespace kedge::detail {

/// The rows of a column's `count` largest positive entries, largest first. Ties go to the lower row.
template <Real Scalar>
std::vector<Index> top_rows(const Matrix<Scalar>& matrix, Index column, Index count) {
  const auto is_ahead = [&](Index a, Index b) {
    return matrix(a, column) != matrix(b, column) ? matrix(a, column) > matrix(b, column) : a < b;
  };
  std::vector<Index> rows;
  for (Index row = 0; row < matrix.rows(); ++row) {
    if (matrix(row, column) > 0) {
      rows.push_back(row);
    }
  }
  const Index kept = std::min(count, std::ssize(rows));
  std::partial_sort(rows.begin(), rows.begin() + kept, rows.end(), is_ahead);
  return {rows.begin(), rows.begin() + kept};
}

}  // namespace kedge::detail
