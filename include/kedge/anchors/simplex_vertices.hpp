#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "kedge/anchors/algebra/subspace.hpp"
#include "kedge/core/simd/row_kernels.hpp"
#include "kedge/core/simd/vector_kernels.hpp"

namespace kedge::detail {

/// The span of some chosen points, and every point's squared distance from it.
///
/// It keeps the dual basis d_k of the chosen points x_j: the vectors of the span with d_k . x_j = 1 if j = k, else 0.
/// So d_k is the one direction that x_k adds to the others, and a point can leave as cheaply as it came, for one
/// product with all the points.
template <Real Scalar>
class Span {
 public:
  /// One padded row.
  using Vector = PaddedMatrix<double>;

  Span(const Execution& execution, const PaddedMatrix<Scalar>& points, Index capacity)
      : execution_(execution),
        points_(&points),
        ids_(to_size(points.rows())),
        distances_(to_size(points.rows())),
        chosen_(capacity, points.cols()),
        duals_(capacity, points.cols()) {
    std::iota(ids_.begin(), ids_.end(), 0);
    for (Index i = 0; i < points.rows(); ++i) {
      at(distances_, i) = squared_norm(point(i));
    }
  }

  [[nodiscard]] double squared_norm(const Vector& x) const { return dot(x.data(), x.data()); }

  [[nodiscard]] const std::vector<double>& squared_distances() const { return distances_; }

  /// What they would be without the point in `slot`.
  [[nodiscard]] std::vector<double> squared_distances_without(Index slot) const {
    std::vector<double> without = distances_;
    add_squared_components(1, normalised(dual(slot)), without);
    return without;
  }

  /// The part of a point outside the span. Projecting twice removes what rounding leaves of the first time.
  [[nodiscard]] Vector residual(Index id) const {
    Vector rest = point(id);
    for (int round = 0; round < 2; ++round) {
      for (Index slot = 0; slot < used_; ++slot) {
        subtract(dot(duals_.data(slot), rest.data()), chosen_.data(slot), rest.data());
      }
    }
    return rest;
  }

  /// Puts a point in an empty slot.
  void add(Index slot, Index id, const Vector& residual) {
    Vector new_dual = residual;
    new_dual.scale_row(0, 1 / squared_norm(residual));
    chosen_.copy_row(slot, point(id), 0);
    for (Index other = 0; other < used_; ++other) {
      subtract(dot(duals_.data(other), chosen_.data(slot)), new_dual.data(), duals_.data(other));
    }
    duals_.copy_row(slot, new_dual, 0);
    used_ = std::max(used_, slot + 1);
    add_squared_components(-1, normalised(residual), distances_);
  }

  /// `without` is `squared_distances_without(slot)`.
  void remove(Index slot, std::vector<double> without) {
    const Vector direction = normalised(dual(slot));
    for (Index other = 0; other < used_; ++other) {
      subtract(dot(duals_.data(other), direction.data()), direction.data(), duals_.data(other));
    }
    duals_.set_zero({slot, slot + 1});
    distances_ = std::move(without);
  }

 private:
  [[nodiscard]] Vector point(Index id) const { return Vector(points_->row(id)); }
  [[nodiscard]] Vector dual(Index slot) const { return Vector(duals_.row(slot)); }

  [[nodiscard]] double dot(const double* a, const double* b) const {
    return dot_product(execution_.kernels, a, b, duals_.stride());
  }

  /// from -= factor * x
  void subtract(double factor, const double* x, double* from) const {
    add_multiple(execution_.kernels, -factor, x, duals_.stride(), from);
  }

  [[nodiscard]] Vector normalised(Vector x) const {
    if (const double norm = std::sqrt(squared_norm(x)); norm > 0) {
      x.scale_row(0, 1 / norm);
    }
    return x;
  }

  /// sums[i] += sign * (point i . direction)^2
  void add_squared_components(double sign, const Vector& direction, std::vector<double>& sums) const {
    const PaddedMatrix<Scalar> rounded(direction.view());
    std::vector<Scalar> components(sums.size());
    // Few and large tasks: this runs thousands of times, and threads take microseconds to wake.
    const Index grain = std::max<Index>(64, (Index{1} << 20U) / points_->stride());
    parallel_for(execution_, split_evenly(points_->rows(), grain), [&](Range rows) {
      const auto ids = slice(std::span(ids_), rows);
      dot_rows<Scalar>(execution_.kernels, {*points_, ids}, rounded.data(), components.data() + rows.begin);
    });
    for (std::size_t i = 0; i < sums.size(); ++i) {
      const auto component = static_cast<double>(components[i]);
      sums[i] += sign * component * component;
    }
  }

  Execution execution_;
  const PaddedMatrix<Scalar>* points_;
  std::vector<std::int32_t> ids_;
  std::vector<double> distances_;
  PaddedMatrix<double> chosen_;
  PaddedMatrix<double> duals_;
  Index used_ = 0;
};

/// The first of the largest entries from `first` on, where those within rounding of each other tie.
template <Real Scalar>
Index farthest(const std::vector<double>& distances, Index first) {
  const double largest = *std::max_element(distances.begin() + first, distances.end());
  const double tie = largest - 64 * epsilon<Scalar> * std::abs(largest);
  while (at(distances, first) < tie) {
    ++first;
  }
  return first;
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
  const double negligible = 16 * epsilon<Scalar> * std::ranges::max(span.squared_distances());
  const auto take = [&](Index slot, Index id) {
    const PaddedMatrix<double> residual = span.residual(id);
    if (span.squared_norm(residual) <= negligible) {
      return false;
    }
    span.add(slot, id, residual);
    return true;
  };

  for (Index id = 0; id < fixed; ++id) {
    take(id, id);
  }
  while (std::ssize(vertices) < count) {
    const Index next = farthest<Scalar>(span.squared_distances(), fixed);
    if (!take(fixed + std::ssize(vertices), next)) {
      break;
    }
    vertices.push_back(next);
  }

  for (Index slot = fixed; clean_up && slot < fixed + std::ssize(vertices); ++slot) {
    Index& vertex = at(vertices, slot - fixed);
    std::vector<double> without = span.squared_distances_without(slot);
    if (const Index next = farthest<Scalar>(without, fixed); at(without, next) > at(without, vertex) + negligible) {
      span.remove(slot, std::move(without));
      span.add(slot, next, span.residual(next));
      vertex = next;
    }
  }
  return vertices;
}

}  // namespace kedge::detail
