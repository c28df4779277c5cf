#pragma once

// Rectification (Lee, Bindel and Mimno). The true Q has rank K, sums to 1 and has no negative entry; a sample's lacks
// the first, and its projection the other two. So each is restored in turn, again and again.

#include "kedge/anchors/low_rank.hpp"

namespace kedge {

/// The options of `rectify()` and `rectify_dense()`.
///
/// From the third round to the last but one, negative entries are raised past zero, so that few rounds are enough.
struct RectifyOptions {
  /// Rectification makes this many rounds. Raising it brings Q closer to the form of a true one, at a cost in
  /// proportion.
  int rounds = 14;
  /// Each round makes this many rounds of subspace iteration, from the last round's vectors. Raising it is slower and
  /// more exact. Q changes slowly, so one is enough.
  int subspace_rounds = 1;
  /// The first projection takes these options.
  ProjectionOptions projection{};
};

/// Projects Q as `project()` does, and then rectifies it without forming a words x words matrix. A true Q has the given
/// rank, sums to 1 and has no negative entry. Rectification (Lee, Bindel and Mimno) restores these properties in turn,
/// again and again.
///
/// With c = 10 * rank + 1000, a round costs O(words * c * rank) in time and at most O(words * c) in memory.
template <Real Scalar>
LowRankCooccurrence<Scalar> rectify(const Cooccurrence<Scalar>& q, Index rank, const RectifyOptions& options = {});

/// Rectifies the whole matrix Q, which suits small vocabularies. The result is non-negative, so `recover_kl()` takes it
/// too. A round costs O(words^2 * rank). Throws if the matrix is past the memory limit.
template <Real Scalar>
Cooccurrence<Scalar> rectify_dense(const Cooccurrence<Scalar>& q, Index rank, const RectifyOptions& options = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/anchors/impl/rectify.hpp"
#endif
