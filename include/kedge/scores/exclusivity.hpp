#pragma once

#include <vector>

#include "kedge/model/model.hpp"
#include "kedge/scores/topic_scores.hpp"

namespace kedge {

/// Returns the `count` words of the main modality that best tell a topic from the others. They have the highest FREX,
/// which is the harmonic mean of a word's ranks in the topic by probability and by exclusivity. Ties go to the lower
/// id. Costs O(words * topics).
template <Real Scalar>
std::vector<TopWord> frex_words(const Model<Scalar>& model, Index topic, Index count = 10);

/// Returns the `frex_words()` of every topic, for less than a call for each. Costs O(topics * words).
template <Real Scalar>
std::vector<std::vector<TopWord>> all_frex_words(const Model<Scalar>& model, Index count = 10);

/// Measures whether each topic has its `top` likeliest words to itself, from 0 to `top`, and higher is better. As in
/// the R package stm, it is the sum of those words' FREX, with a weight of 0.7 on exclusivity. `frex_words()` explains
/// FREX. Costs O(top * topics * words).
///
/// @include scores.cpp
template <Real Scalar>
TopicScores exclusivity(const Model<Scalar>& model, Index top = 10);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/scores/impl/exclusivity.hpp"
#endif
