#pragma once

#include <limits>
#include <vector>

#include "kedge/core/types.hpp"

namespace kedge::detail {

/// The Hungarian method, by shortest augmenting paths. Costs are finite, and there are no more rows than columns.
class Assignment {
 public:
  /// A different column for each row, at the least total cost. Takes O(rows^2 * columns).
  static std::vector<Index> solve(const Matrix<double>& costs) {
    Assignment assignment(costs.rows(), costs.cols());
    for (Index row = 0; row < costs.rows(); ++row) {
      assignment.augment(costs, row);
    }
    return assignment.column_of_;
  }

 private:
  static constexpr Index none = -1;

  Assignment(Index rows, Index columns)
      : column_of_(to_size(rows), none),
        row_of_(to_size(columns), none),
        row_price_(Eigen::ArrayXd::Zero(rows)),
        column_price_(Eigen::ArrayXd::Zero(columns)) {}

  // Dijkstra's search from a new row to the nearest free column, over costs that the prices keep non-negative.
  void augment(const Matrix<double>& costs, Index start) {
    Eigen::ArrayXd distance = Eigen::ArrayXd::Constant(costs.cols(), std::numeric_limits<double>::infinity());
    std::vector<Index> came_from(row_of_.size(), none);
    std::vector<bool> is_settled(row_of_.size());
    Index nearest = none;
    double reach = 0;
    for (Index row = start; row != none; row = at(row_of_, nearest)) {
      nearest = none;
      for (Index column = 0; column < costs.cols(); ++column) {
        if (at(is_settled, column)) {
          continue;
        }
        const double through_row = reach + costs(row, column) - row_price_[row] - column_price_[column];
        if (through_row < distance[column]) {
          distance[column] = through_row;
          at(came_from, column) = row;
        }
        nearest = nearest == none || distance[column] < distance[nearest] ? column : nearest;
      }
      reach = distance[nearest];
      at(is_settled, nearest) = true;
    }

    row_price_[start] += reach;
    for (Index column = 0; column < costs.cols(); ++column) {
      if (at(is_settled, column) && column != nearest) {
        row_price_[at(row_of_, column)] += reach - distance[column];
        column_price_[column] -= reach - distance[column];
      }
    }
    for (Index column = nearest; column != none;) {
      const Index row = at(came_from, column);
      at(row_of_, column) = row;
      std::swap(at(column_of_, row), column);
    }
  }

  std::vector<Index> column_of_;
  std::vector<Index> row_of_;
  Eigen::ArrayXd row_price_;
  Eigen::ArrayXd column_price_;
};

}  // namespace kedge::detail
