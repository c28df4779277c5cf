#pragma once

#include <vector>

#include "kedge/core/execution.hpp"
#include "kedge/scores/topic_scores.hpp"

namespace kedge {

/// The options of `uniqueness()`.
struct UniquenessOptions {
  /// A document is pure if its other topics have at most this share of it. Raising it counts more documents as pure.
  /// Zeros of Phi must still be exact.
  double purity_tolerance = 1e-6;
  /// The threads, vector kernels and memory limit of the call.
  Execution execution{};
};

/// Whether Phi and Theta are the only factors of their product, up to the order of the topics.
struct Uniqueness {
  /// Whether no topic is all zeros, and every topic has a pure document and independent zeros. That is enough
  /// for uniqueness, but not necessary.
  bool is_unique = false;
  /// True for a topic if some document consists of that topic alone.
  std::vector<bool> has_pure_document{};
  /// True for a topic if, on the words that it lacks, the other topics are linearly independent.
  std::vector<bool> has_independent_zeros{};
  /// How firmly each topic has independent zeros (Irkhin's thesis). It is the least singular value of the
  /// other topics on the words that the topic lacks, or 0.
  TopicScores measure{};
  /// `measure` divided by the least singular value of the other topics on all words, from 0 to 1.
  TopicScores normalised_measure{};
};

namespace detail {

template <Real Scalar>
Uniqueness uniqueness(const Matrix<Scalar>& phi, const Matrix<Scalar>& theta, const UniquenessOptions& options);

}  // namespace detail

/// Tests whether any other topics could give the same probabilities. `phi` is words x topics, with two topics or more,
/// and `theta` is documents x topics. Costs O(words * topics^3).
template <class Derived, class Mixtures>
Uniqueness uniqueness(const Eigen::MatrixBase<Derived>& phi, const Eigen::MatrixBase<Mixtures>& theta,
                      const UniquenessOptions& options = {}) {
  return detail::uniqueness<double>(phi.template cast<double>(), theta.template cast<double>(), options);
}

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/scores/impl/uniqueness.hpp"
#endif
