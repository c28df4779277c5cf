#pragma once

#include "kedge/model/model.hpp"

namespace kedge {

/// Measures whether the topics differ, and higher is better. It is the number of distinct words among all topics' `top`
/// words, as a share of the places in those lists.
///
/// The score is 1 if no topics share a word, and 1 / topics if they are all alike. A topic of too few words leaves its
/// other places empty. Costs O(words * topics).
///
/// @include scores.cpp
template <Real Scalar>
double diversity(const Model<Scalar>& model, Index top = 25);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/scores/impl/diversity.hpp"
#endif
