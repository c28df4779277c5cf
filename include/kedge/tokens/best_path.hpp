#pragma once

#include <algorithm>
#include <limits>
#include <string_view>
#include <vector>

#include "kedge/core/simd/vector_math.hpp"
#include "kedge/tokens/windows.hpp"

namespace kedge {

/// This token functor gives each token wholly to one topic, along the likeliest path through the text (Viterbi's
/// algorithm). A segment draws a share `purity` of its tokens from its topic, and the rest from the whole document's
/// mixture. With p_it the probability of topic t at token i, the path maximises
///
///     sum over i of ln(purity * p_it / theta_t + 1 - purity) - change_cost * changes of topic.
struct BestPath {
  /// Each change of topic costs this much log-likelihood. Raising it gives fewer segments.
  double change_cost = 8;
  /// A segment draws this share of its tokens from its own topic. Raising it lets a few stray words break a segment.
  double purity = 0.3;

  /// Error messages use this name.
  static constexpr std::string_view name = "BestPath";

  /// Replaces each token's probabilities by the one topic that the best path gives it.
  template <Real Scalar>
  void adjust_tokens(TokenRows<Scalar>& rows) const {
    const Index topics = rows.topics.cols();
    // For each topic: the best score of a path that is now in it, and where that path entered it.
    std::vector<double> scores(detail::to_size(topics));
    std::vector<Index> entries(detail::to_size(topics));
    // For each token, the last segment of the best path that ends there.
    struct Ending {
      Index topic;
      Index begin;
    };
    std::vector<Ending> endings;
    const detail::Row<Scalar> factors =
        (rows.theta > detail::least_probability<Scalar>).select(static_cast<Scalar>(purity) / rows.theta, 0);
    const auto rest = static_cast<Scalar>(1 - purity);
    std::vector<Scalar> gains(scores.size());
    double best = 0;
    for (Index i = 0; i < rows.topics.rows(); ++i) {
      std::transform(factors.data(), factors.data() + topics, &rows.topics(i, 0), gains.begin(),
                     [rest](Scalar factor, Scalar part) { return detail::vector_log(factor * part + rest); });
      const double if_changed = best - change_cost;
      Index leader = 0;
      best = std::numeric_limits<double>::lowest();
      for (Index t = 0; t < topics; ++t) {
        double& score = detail::at(scores, t);
        detail::at(entries, t) = score < if_changed ? i : detail::at(entries, t);
        score = std::max(score, if_changed) + static_cast<double>(detail::at(gains, t));
        if (score > best) {
          best = score;
          leader = t;
        }
      }
      endings.push_back({leader, detail::at(entries, leader)});
    }
    for (Index end = std::ssize(endings); end > 0;) {
      const Ending ending = detail::at(endings, end - 1);
      while (end > ending.begin) {
        detail::give_wholly(rows, --end, ending.topic);
      }
    }
  }

  /// Throws if a field is out of range.
  void check(const ModelShape& /*shape*/) const {
    detail::require_non_negative("BestPath.change_cost", change_cost);
    detail::require(purity > 0 && purity < 1, "BestPath.purity must be above 0 and below 1, got ", purity);
  }
};

}  // namespace kedge
