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
  /// This tells how surely the kernel points to the topic. It is the mean of its words' p(topic | word), or 0 if there
  /// are none.
  TopicScores contrast{};
};

/// Scores the words that point to each topic. A word is in a topic's kernel if p(topic | word) is at least `threshold`.
/// `shares` is p(topic), as from `topic_shares()` or the model's report. Costs O(words * topics).
template <Real Scalar>
TopicKernels topic_kernels(const Model<Scalar>& whole, const std::vector<double>& shares, double threshold = 0.1) {
  const Model<Scalar> model = whole.only();
  detail::require(std::ssize(shares) == model.topics(), "shares must have an entry for each of the ", model.topics(),
                  " topics, got ", shares.size());
  const Eigen::VectorXd prior = RowView<const double>(shares.data(), model.topics()).transpose();
  detail::require_non_negative<double>("shares", prior);
  detail::require(threshold > 0 && threshold <= 1, "threshold must be above 0 and at most 1, got ", threshold);
  Eigen::ArrayXd size = Eigen::ArrayXd::Zero(model.topics());
  Eigen::ArrayXd purity = size;
  Eigen::ArrayXd contrast = size;
  for (Index w = 0; w < model.words(); ++w) {
    const Eigen::ArrayXd phi = model.phi().row(w).transpose().template cast<double>();
    if (const double total = (phi * prior.array()).sum(); total > 0) {
      const Eigen::ArrayXd posterior = phi * prior.array() / total;
      const Eigen::ArrayXd is_member = (posterior >= threshold).cast<double>();
      size += is_member;
      purity += is_member * phi;
      contrast += is_member * posterior;
    }
  }
  return {detail::with_mean(size), detail::with_mean(purity), detail::with_mean(contrast / size.max(1))};
}

}  // namespace kedge
