#pragma once

#include <vector>

#include "kedge/core/distributions.hpp"
#include "kedge/scores/assignment.hpp"

namespace kedge {

/// `match_topics()` returns which topics it paired, and how far apart they are.
struct Matching {
  /// Reference topic r is matched with topic `topics[r]`.
  std::vector<Index> topics{};
  /// Each reference topic is at this l1 distance from its match, from 0 to 2.
  Eigen::VectorXd errors{};
  /// This is the mean of `errors`.
  double mean_error = 0;
};

/// Pairs each topic of `reference` with a different topic of `phi`, so that the total l1 distance is least. Both
/// matrices are words x topics, and `phi` has at least as many topics. Their columns are first scaled to sum 1. A topic
/// of zeros is at distance 2 from every other. Costs O(topics^2 * (words + topics)).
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
