#pragma once

#include <utility>

#include "kedge/core/types.hpp"

namespace kedge {

/// A score of each topic, and their mean.
struct TopicScores {
  /// Every topic weighs the same in this mean.
  double mean = 0;
  /// Topic t has the score `by_topic[t]`.
  Eigen::VectorXd by_topic{};
};

namespace detail {

inline TopicScores with_mean(Eigen::VectorXd by_topic) { return {by_topic.mean(), std::move(by_topic)}; }

}  // namespace detail
}  // namespace kedge
