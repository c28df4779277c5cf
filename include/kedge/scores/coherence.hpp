#pragma once

#include "kedge/model/model.hpp"
#include "kedge/scores/topic_scores.hpp"

namespace kedge {

/// Measures whether each topic's top words occur together, from -1 to 1, and higher is better. With p the share of
/// `documents` that hold the words, the normalised pointwise mutual information of two words is
///
///     NPMI(u, w) = ln(p(u, w) / (p(u) p(w))) / -ln p(u, w).
///
/// A topic's score is the mean over the pairs of its `top` words. A pair that never meets scores -1, as do the pairs
/// that a topic of too few words lacks. A pair that is in every document scores 0. Costs O(nonzeros + topics * (words +
/// top^2 * documents)).
///
/// @include scores.cpp
template <Real Scalar>
TopicScores npmi(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents, Index top = 10);

/// Measures whether each topic's top words occur together by UMass coherence, and higher is better. With D the number
/// of documents that hold the words, and u the likelier word, a pair scores
///
///     ln((D(u, w) + 0.01) / D(u)).
///
/// A topic's score is the sum over the pairs of its `top` words. A pair that the topic or the documents lack scores the
/// least that any pair can. Costs as much as `npmi()`.
///
/// @include scores.cpp
template <Real Scalar>
TopicScores umass(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents, Index top = 10);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/scores/impl/coherence.hpp"
#endif
