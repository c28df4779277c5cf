#pragma once

#include <algorithm>
#include <utility>

#include "kedge/scores/frex.hpp"

namespace kedge {

template <Real Scalar>
std::vector<TopWord> frex_words(const Model<Scalar>& model, Index topic, Index count) {
  detail::require(topic >= 0 && topic < model.topics(), "topic must be from 0 to ", model.topics() - 1, ", got ",
                  topic);
  return detail::Frex(model, true).best_words(topic, count);
}

template <Real Scalar>
std::vector<std::vector<TopWord>> all_frex_words(const Model<Scalar>& model, Index count) {
  const detail::Frex frex(model, true);
  std::vector<std::vector<TopWord>> words(detail::to_size(model.topics()));
  for (Index t = 0; t < model.topics(); ++t) {
    detail::at(words, t) = frex.best_words(t, count);
  }
  return words;
}

template <Real Scalar>
TopicScores exclusivity(const Model<Scalar>& model, Index top) {
  detail::require_at_least("top", top, 1);
  const detail::Frex frex(model, false);
  Eigen::VectorXd sums = Eigen::VectorXd::Zero(model.topics());
  for (Index t = 0; t < model.topics(); ++t) {
    sums[t] = frex.exclusivity(t, top);
  }
  return detail::with_mean(std::move(sums));
}

}  // namespace kedge
