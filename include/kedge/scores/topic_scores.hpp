#pragma once

#include <utility>

#include "kedge/core/types.hpp"

namespace kedge {

/// A score of each topic, and their mean.
struct TopicScores {
  double mean = 0;
  Eigen::VectorXd by_topic{};
};

namespace detail {

inline TopicScores with_mean(Eigen::VectorXd by_topic) { return {by_topic.mean(), std::move(by_topic)}; }

}  // namespace detail
}  // namespace kedge
