#pragma once

#include <algorithm>
#include <utility>

#include "kedge/core/distributions.hpp"
#include "kedge/scores/assignment.hpp"
#include "kedge/scores/overlaps.hpp"

namespace kedge::detail {

template <Real Scalar>
Matching match_topics(Matrix<Scalar> phi, Matrix<Scalar> reference) {
  require(phi.rows() == reference.rows(), "phi has ", phi.rows(), " words, but the reference has ", reference.rows());
  require(phi.cols() >= reference.cols(), "phi has ", phi.cols(), " topics, fewer than the reference's ",
          reference.cols(), "; swap the two");
  const PaddedMatrix<Scalar> found(checked_topics("phi", std::move(phi), EmptyTopics::allow));
  const PaddedMatrix<Scalar> wanted(checked_topics("reference", std::move(reference), EmptyTopics::allow));
  const Matrix<double> overlaps = column_overlaps({}, wanted, found);
  Matching matching{Assignment::solve(-overlaps), Eigen::VectorXd::Zero(wanted.cols())};

  // The matches are measured again, since an overlap near 1 has lost the digits of a small distance.
  for (Index w = 0; w < found.rows(); ++w) {
    for (Index r = 0; r < wanted.cols(); ++r) {
      matching.errors[r] +=
          std::abs(static_cast<double>(wanted(w, r)) - static_cast<double>(found(w, at(matching.topics, r))));
    }
  }
  for (Index r = 0; r < wanted.cols(); ++r) {
    matching.errors[r] = overlaps(r, at(matching.topics, r)) > 0 ? std::min(matching.errors[r], 2.0) : 2;
  }
  matching.mean_error = matching.errors.mean();
  return matching;
}

}  // namespace kedge::detail
