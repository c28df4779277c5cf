#pragma once

#include <cmath>
#include <numeric>
#include <vector>

#include "kedge/anchors/subspace.hpp"
#include "kedge/core/row_kernels.hpp"

namespace kedge::detail {

/// The span of some chosen points, and every point's squared distance from it.
///
/// It keeps the dual basis d_k of the chosen points x_j: the vectors of the span with d_k . x_j = 1 if j = k, else 0.
/// So d_k is the one direction that x_k adds to the others, and a point can leave as cheaply as it came, for one
/// product with all the points.
template <Real Scalar>
class Span {
 public:
  Span(const Execution& execution, const PaddedMatrix<Scalar>& points, Index capacity)
      : execution_(execution),
        points_(&points),
        ids_(to_size(points.rows())),
        distances_(points.rows()),
        chosen_(Matrix<double>::Zero(capacity, points.cols())),
        duals_(Matrix<double>::Zero(capacity, points.cols())) {
    std::iota(ids_.begin(), ids_.end(), 0);
    for (Index i = 0; i < points.rows(); ++i) {
      distances_[i] = point(i).squaredNorm();
    }
  }

  [[nodiscard]] const Eigen::ArrayXd& squared_distances() const { return distances_; }

  /// What they would be without the point in `slot`.
  [[nodiscard]] Eigen::ArrayXd squared_distances_without(Index slot) const {
    return distances_ + squared_components(duals_.row(slot).normalized());
  }

  /// The part of a point outside the span. Projecting twice removes what rounding leaves of the first time.
  [[nodiscard]] Eigen::RowVectorXd residual(Index id) const {
    Eigen::RowVectorXd rest = point(id);
    for (int round = 0; round < 2; ++round) {
      for (Index slot = 0; slot < used_; ++slot) {
        rest -= duals_.row(slot).dot(rest) * chosen_.row(slot);
      }
    }
    return rest;
  }

  /// Puts a point in an empty slot.
  void add(Index slot, Index id, const Eigen::RowVectorXd& residual) {
    const Eigen::RowVectorXd dual = residual / residual.squaredNorm();
    chosen_.row(slot) = point(id);
    for (Index other = 0; other < used_; ++other) {
      duals_.row(other) -= duals_.row(other).dot(chosen_.row(slot)) * dual;
    }
    duals_.row(slot) = dual;
    used_ = std::max(used_, slot + 1);
    distances_ -= squared_components(residual.normalized());
  }

  /// `without` is `squared_distances_without(slot)`.
  void remove(Index slot, Eigen::ArrayXd without) {
    const Eigen::RowVectorXd direction = duals_.row(slot).normalized();
    for (Index other = 0; other < used_; ++other) {
      duals_.row(other) -= duals_.row(other).dot(direction) * direction;
    }
    duals_.row(slot).setZero();
    distances_ = std::move(without);
  }

 private:
  [[nodiscard]] Eigen::RowVectorXd point(Index id) const { return points_->row(id).template cast<double>(); }

  [[nodiscard]] Eigen::ArrayXd squared_components(const Eigen::RowVectorXd& direction) const {
    const PaddedMatrix<Scalar> padded(direction);
    Eigen::Array<Scalar, Eigen::Dynamic, 1> components(points_->rows());
    // Few and large tasks: this runs thousands of times, and threads take microseconds to wake.
    const Index grain = std::max<Index>(64, (Index{1} << 20U) / points_->stride());
    parallel_for(execution_, split_evenly(points_->rows(), grain), [&](Range rows) {
      const auto ids = slice(std::span(ids_), rows);
      dot_rows<Scalar>(execution_.kernels, {*points_, ids}, padded.data(), components.data() + rows.begin);
    });
    return components.template cast<double>().square();
  }

  Execution execution_;
  const PaddedMatrix<Scalar>* points_;
  std::vector<std::int32_t> ids_;
  Eigen::ArrayXd distances_;
  Matrix<double> chosen_;
  Matrix<double> duals_;
  Index used_ = 0;
};

/// The first of the largest entries, where those within rounding of each other tie.
template <Real Scalar>
Index farthest(const Eigen::ArrayXd& distances) {
  const double largest = distances.maxCoeff();
  const double tie = largest - 64 * epsilon<Scalar> * std::abs(largest);
  return std::ranges::find_if(distances, [&](double x) { return x >= tie; }) - distances.begin();
}

/// FastAnchorWords (Arora et al. 2013, algorithm 4) on the rows of `points`: up to `count` times, takes the one
/// farthest from the span of those taken. The clean-up then retakes each in turn, given all the others.
/// The first `fixed` points are in the span from the start, and are not returned. It returns fewer than `count` if the
/// rest lie in the span.
template <Real Scalar>
std::vector<Index> simplex_vertices(const Execution& execution, const PaddedMatrix<Scalar>& points, Index fixed,
                                    Index count, bool clean_up) {
  count = std::min({count, points.rows() - fixed, points.cols()});
  std::vector<Index> vertices;
  if (count == 0) {
    return vertices;
  }
  Span<Scalar> span(execution, points, fixed + count);
  const double negligible = 16 * epsilon<Scalar> * span.squared_distances().maxCoeff();
  const auto take = [&](Index slot, Index id) {
    const Eigen::RowVectorXd residual = span.residual(id);
    if (residual.squaredNorm() <= negligible) {
      return false;
    }
    span.add(slot, id, residual);
    return true;
  };
  const auto farthest_free = [&](const Eigen::ArrayXd& distances) {
    return fixed + farthest<Scalar>(distances.tail(points.rows() - fixed));
  };

  for (Index id = 0; id < fixed; ++id) {
    take(id, id);
  }
  while (std::ssize(vertices) < count) {
    const Index next = farthest_free(span.squared_distances());
    if (!take(fixed + std::ssize(vertices), next)) {
      break;
    }
    vertices.push_back(next);
  }

  for (Index slot = fixed; clean_up && slot < fixed + std::ssize(vertices); ++slot) {
    Index& vertex = at(vertices, slot - fixed);
    Eigen::ArrayXd without = span.squared_distances_without(slot);
    if (const Index next = farthest_free(without); without[next] > without[vertex] + negligible) {
      span.remove(slot, std::move(without));
      span.add(slot, next, span.residual(next));
      vertex = next;
    }
  }
  return vertices;
}

}  // namespace kedge::detail
