#pragma once

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "kedge/core/types.hpp"

namespace kedge::detail {

/// Keeps the ids with the highest scores. Ties go to the lower id, and ids are offered in rising order.
class Leaders {
 public:
  /// Only scores above `floor` count.
  explicit Leaders(std::size_t count, double floor = -std::numeric_limits<double>::infinity())
      : count_(count), least_(floor) {}

  [[nodiscard]] bool may_take(double score) const { return score > least_; }

  void offer(Index id, double score) {
    if (may_take(score)) {
      held_.emplace_back(-score, id);
      if (held_.size() > 2 * count_) {
        const auto cut = held_.begin() + static_cast<Index>(count_);
        std::nth_element(held_.begin(), cut, held_.end());
        least_ = -cut->first;
        held_.erase(cut, held_.end());
      }
    }
  }

  /// The best first.
  [[nodiscard]] std::vector<Index> ids() const {
    std::vector<std::pair<double, Index>> sorted = held_;
    std::ranges::sort(sorted);
    std::vector<Index> best(std::min(count_, sorted.size()));
    for (std::size_t i = 0; i < best.size(); ++i) {
      best[i] = sorted[i].second;
    }
    return best;
  }

 private:
  std::size_t count_;
  /// Each id after its negated score.
  std::vector<std::pair<double, Index>> held_;
  double least_;
};

}  // namespace kedge::detail
