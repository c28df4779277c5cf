#pragma once

#include <algorithm>

#include "kedge/core/distributions.hpp"
#include "kedge/scores/assignment.hpp"

namespace kedge::detail {

template <Real Scalar>
Matching match_topics(const Matrix<Scalar>& phi, const Matrix<Scalar>& reference) {
  require(phi.rows() == reference.rows(), "phi has ", phi.rows(), " words, but the reference has ", reference.rows());
  require(phi.cols() >= reference.cols(), "phi has ", phi.cols(), " topics, fewer than the reference's ",
          reference.cols(), "; swap the two");
  const Matrix<Scalar> found = to_topics<Scalar>("phi", phi, EmptyTopics::allow);
  const Matrix<Scalar> wanted = to_topics<Scalar>("reference", reference, EmptyTopics::allow);

  // Between distributions, l1 = 2 - 2 * overlap.
  Matrix<Scalar> distances = Matrix<Scalar>::Constant(wanted.cols(), found.cols(), 2);
  for (Index w = 0; w < found.rows(); ++w) {
    for (Index r = 0; r < wanted.cols(); ++r) {
      distances.row(r) -= 2 * found.row(w).cwiseMin(wanted(w, r));
    }
  }
  Matching matching{Assignment::solve(distances), Eigen::VectorXd(wanted.cols())};
  for (Index r = 0; r < wanted.cols(); ++r) {
    matching.errors[r] = std::max(0.0, distances(r, at(matching.topics, r)));
  }
  matching.mean_error = matching.errors.mean();
  return matching;
}

}  // namespace kedge::detail
