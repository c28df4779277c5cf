#pragma once

#include <vector>

#include "kedge/model/model.hpp"
#include "kedge/scores/topic_scores.hpp"

namespace kedge {

/// `topic_kernels()` returns three scores of each topic's kernel, which is the set of words that point to the topic.
struct TopicKernels {
  /// The kernel has this many words.
  TopicScores size{};
  /// The kernel makes up this share of the topic. It is the sum of its words' p(word | topic).
  TopicScores purity{};
  /// How surely the kernel points to the topic. It is the mean of its words' p(topic | word), or 0 if there
  /// are none.
  TopicScores contrast{};
};

/// Scores the words that point to each topic. A word is in a topic's kernel if p(topic | word) is at least `threshold`.
/// `shares` is p(topic), as from `topic_shares()` or the model's report. Costs O(words * topics).
template <Real Scalar>
TopicKernels topic_kernels(const Model<Scalar>& model, const std::vector<double>& shares, double threshold = 0.1);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/scores/impl/topic_kernels.hpp"
#endif
