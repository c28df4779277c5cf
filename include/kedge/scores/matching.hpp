#pragma once

#include <type_traits>
#include <vector>

#include "kedge/core/types.hpp"

namespace kedge {

/// `match_topics()` returns which topics it paired, and how far apart they are.
struct Matching {
  /// Reference topic r is matched with topic `topics[r]`.
  std::vector<Index> topics{};
  /// Each reference topic is at this l1 distance from its match, from 0 to 2.
  Eigen::VectorXd errors{};
  /// The mean of `errors`.
  double mean_error = 0;
};

namespace detail {

template <Real Scalar>
Matching match_topics(Matrix<Scalar> phi, Matrix<Scalar> reference);

}  // namespace detail

/// Pairs each topic of `reference` with a different topic of `phi`, so that the total l1 distance is least. Both
/// matrices are words x topics, and `phi` has at least as many topics. Their columns are first scaled to sum 1. A topic
/// of zeros is at distance 2 from every other. Costs O(topics^2 * (words + topics)).
template <class Derived, class Reference>
Matching match_topics(const Eigen::MatrixBase<Derived>& phi, const Eigen::MatrixBase<Reference>& reference) {
  using Scalar = std::common_type_t<detail::ScalarOf<Derived>, detail::ScalarOf<Reference>>;
  return detail::match_topics<Scalar>(phi.template cast<Scalar>(), reference.template cast<Scalar>());
}

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/scores/impl/matching.hpp"
#endif
