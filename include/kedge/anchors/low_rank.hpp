#pragma once

#include <memory>

#include "kedge/anchors/cooccurrence.hpp"

namespace kedge {
namespace detail {

template <Real Scalar>
struct Embedding;

}  // namespace detail

/// A `Cooccurrence` Q projected on its leading eigenvectors, as `project()` returns it. With K topics the true
/// Q has rank K, so the rest is sampling noise. The object holds words x rank numbers and does not refer to the corpus.
/// Copies share their storage.
template <Real Scalar = float>
class LowRankCooccurrence {
 public:
  /// @cond LIBRARY_ONLY
  explicit LowRankCooccurrence(detail::Embedding<Scalar> embedding);
  /// @endcond

  /// Returns the number of rows of Q.
  [[nodiscard]] Index words() const;

  /// Returns the number of eigenvectors kept. It is less than was asked for if Q has fewer positive eigenvalues.
  [[nodiscard]] Index rank() const;

  /// Returns the eigenvalues that were kept, the largest first.
  [[nodiscard]] Eigen::VectorXd eigenvalues() const;

  /// Returns a point for each word, words x rank. The points have the same inner products as the projected rows p(other
  /// word | word).
  [[nodiscard]] Matrix<Scalar> points() const;

  /// @cond LIBRARY_ONLY
  friend const detail::Embedding<Scalar>& embedding_of(const LowRankCooccurrence& q) { return *q.embedding_; }
  /// @endcond

 private:
  std::shared_ptr<const detail::Embedding<Scalar>> embedding_;
};

/// Removes most of the sampling noise from Q, by keeping its `rank` algebraically largest eigenpairs. Give the number
/// of topics as the rank. Costs O(rounds * (nonzeros + words * rank) * rank).
///
/// Short documents give Q large negative eigenvalues, and the search widens up to fourfold if those crowd out the
/// others. On a large corpus, all rounds but the last read a sample.
///
/// @include anchor_stages.cpp
template <Real Scalar>
LowRankCooccurrence<Scalar> project(const Cooccurrence<Scalar>& q, Index rank, const ProjectionOptions& options = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/anchors/impl/low_rank.hpp"
#endif
