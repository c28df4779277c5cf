#pragma once

#include <vector>

#include "kedge/anchors/cooccurrence.hpp"
#include "kedge/anchors/recovery.hpp"
#include "kedge/model/anchor.hpp"

namespace kedge {

/// Recovers topics by the original Recover (Arora, Ge and Moitra), which is kept as a baseline. With S the anchors, it
/// solves `Q_SS Y = Q_S` and normalises the rows of Y. Anchors must be single words.
///
/// The method is exact on an exact Q. It reads only the anchors' rows, so on a sample it is noisy and gives negative
/// entries, which are cut off. If Q_SS is singular, the result says so and is the least-squares solution. Costs
/// O(topics * (nonzeros + words * topics)).
///
/// @include anchor_words.cpp
template <Real Scalar>
Recovery<Scalar> recover_original(const Cooccurrence<Scalar>& q, const std::vector<Anchor>& anchors);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/anchors/impl/recover_original.hpp"
#endif
