#pragma once

#include <vector>

#include "kedge/core/distributions.hpp"
#include "kedge/scores/assignment.hpp"

namespace kedge {

struct Matching {
  /// Reference topic r is matched with topic `topics[r]`.
  std::vector<Index> topics{};
  /// The l1 distance within each pair, from 0 to 2, and their mean.
  Eigen::VectorXd errors{};
  double mean_error = 0;
};

/// Pairs each topic of `reference` with a different one of `phi`, so that the total l1 distance is least. Both are
/// words x topics with columns scaled to sum 1 here, and `phi` has at least as many topics. An all-zero topic is at
/// distance 2 from every other. Costs O(topics^2 * (words + topics)).
template <class Derived, class Reference>
Matching match_topics(const Eigen::MatrixBase<Derived>& phi, const Eigen::MatrixBase<Reference>& reference) {
  detail::require(phi.rows() == reference.rows(), "phi has ", phi.rows(), " words, but the reference has ",
                  reference.rows());
  detail::require(phi.cols() >= reference.cols(), "phi has ", phi.cols(), " topics, fewer than the reference's ",
                  reference.cols(), "; swap the two");
  const Matrix<double> found = detail::to_topics<double>("phi", phi, detail::EmptyTopics::allow);
  const Matrix<double> wanted = detail::to_topics<double>("reference", reference, detail::EmptyTopics::allow);

  // Between distributions, l1 = 2 - 2 * overlap.
  Matrix<double> distances = Matrix<double>::Constant(wanted.cols(), found.cols(), 2);
  for (Index w = 0; w < found.rows(); ++w) {
    for (Index r = 0; r < wanted.cols(); ++r) {
      distances.row(r) -= 2 * found.row(w).cwiseMin(wanted(w, r));
    }
  }
  Matching matching{detail::Assignment::solve(distances), Eigen::VectorXd(wanted.cols())};
  for (Index r = 0; r < wanted.cols(); ++r) {
    matching.errors[r] = std::max(0.0, distances(r, detail::at(matching.topics, r)));
  }
  matching.mean_error = matching.errors.mean();
  return matching;
}

}  // namespace kedge
