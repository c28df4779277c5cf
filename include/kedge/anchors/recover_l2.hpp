#pragma once

#include <vector>

#include "kedge/anchors/low_rank.hpp"
#include "kedge/anchors/recovery.hpp"
#include "kedge/model/anchor.hpp"

namespace kedge {

/// Recovers topics from their anchors by RecoverL2 (Arora et al., 2013). It writes each word's row p(other word | word)
/// as the mixture of the anchors' rows that is nearest in squared error. The weights are p(topic | word), and Bayes'
/// rule turns them into Phi.
///
/// Costs O(topics * (nonzeros + iterations * words * topics)).
///
/// @include anchor_stages.cpp
template <Real Scalar>
Recovery<Scalar> recover_l2(const Cooccurrence<Scalar>& q, const std::vector<Anchor>& anchors,
                            const RecoveryOptions& options = {});

/// Recovers topics from their anchors by RecoverL2 on a projected Q, with no pass over the corpus.
///
/// @include anchor_stages.cpp
template <Real Scalar>
Recovery<Scalar> recover_l2(const LowRankCooccurrence<Scalar>& q, const std::vector<Anchor>& anchors,
                            const RecoveryOptions& options = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/anchors/impl/recover_l2.hpp"
#endif
