#pragma once

#include <algorithm>
#include <utility>

namespace kedge {

template <Real Scalar>
TopicGuide frozen_topic(const Model<Scalar>& model, Index topic) {
  detail::require(topic >= 0 && topic < model.topics(), "topic must be from 0 to ", model.topics() - 1, ", got ",
                  topic);
  const Eigen::VectorXd column = model.phi().col(topic).template cast<double>();
  return {.name = detail::at(model.topic_info(), topic).name,
          .frozen_phi = {column.begin(), column.end()},
          .vocabulary = model.vocabulary()};
}

template <Real Scalar>
std::vector<TopicGuide> topics_like(const Model<Scalar>& model) {
  const std::vector<double>& shares = model.report().topic_shares;
  std::vector<TopicGuide> guides;
  for (Index t = 0; t < model.topics(); ++t) {
    TopicGuide& guide = guides.emplace_back(frozen_topic(model, t));
    if (const TopicInfo& info = detail::at(model.topic_info(), t); !info.frozen) {
      guide.background = info.background;
      guide.start_phi = std::exchange(guide.frozen_phi, {});
      guide.start_share = shares.empty() ? 0 : std::min(1.0, detail::at(shares, t));
    }
  }
  return guides;
}

}  // namespace kedge
