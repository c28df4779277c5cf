#pragma once

#include <vector>

#include "kedge/anchors/low_rank.hpp"
#include "kedge/anchors/recovery.hpp"
#include "kedge/model/anchor.hpp"

namespace kedge {

/// Recovers topics from their anchors by RecoverKL (Arora et al., 2013). It writes each word's row p(other word | word)
/// as the mixture of the anchors' rows that is nearest in KL divergence. It forms Q a few rows at a time.
///
/// Costs O(iterations * topics * the non-zeros of Q), which is far more than `recover_l2()`. Each thread copies up to
/// words x topics numbers.
///
/// @include anchor_words.cpp
template <Real Scalar>
Recovery<Scalar> recover_kl(const Cooccurrence<Scalar>& q, const std::vector<Anchor>& anchors,
                            const RecoveryOptions& options = {});

/// A projected Q is refused, because KL divergence needs the true, non-negative rows. Pass the `Cooccurrence`.
template <Real Scalar>
void recover_kl(const LowRankCooccurrence<Scalar>& q, const std::vector<Anchor>& anchors,
                const RecoveryOptions& options = {}) = delete;

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/anchors/impl/recover_kl.hpp"
#endif
