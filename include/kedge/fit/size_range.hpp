#pragma once

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "kedge/core/types.hpp"

namespace kedge::detail {

/// Which number of topics to try next.
class SizeRange {
 public:
  /// Each of them once, in increasing order.
  explicit SizeRange(const std::vector<Index>& sizes) : rungs_(sizes.begin(), sizes.end()) {}

  /// Climbs from `least` toward `most` while that pays, and then closes in on the best size.
  SizeRange(Index least, Index most) : least_(least), is_automatic_(true) {
    constexpr std::array<Index, 13> ladder{3, 5, 7, 10, 14, 20, 28, 40, 56, 80, 112, 160, 224};
    for (const Index size : ladder) {
      rungs_.insert(std::clamp(size, least, std::max(least, most)));
    }
    if (least >= ladder.back() / 2) {
      rungs_.insert({std::clamp(least + least / 2, least, std::max(least, most)),
                     std::clamp(2 * least, least, std::max(least, most))});
    }
  }

  /// The size that it is sure to reach.
  [[nodiscard]] Index expected() const {
    return is_automatic_ ? std::min(*rungs_.rbegin(), sure_size) : *rungs_.rbegin();
  }

  /// `best` is the best of the sizes that it has given so far.
  [[nodiscard]] std::optional<Index> next(Index best) {
    const std::optional<Index> size = tried_.empty() ? *rungs_.begin() : after(best);
    if (size) {
      tried_.insert(*size);
    }
    return size;
  }

 private:
  /// Scores are noisy, so the climb goes on to this size, and to this many times the best.
  static constexpr Index sure_size = 40;
  static constexpr Index patience = 3;

  [[nodiscard]] std::optional<Index> after(Index best) const {
    const Index highest = *tried_.rbegin();
    const auto rung = rungs_.upper_bound(highest);
    if (rung != rungs_.end() && (!is_automatic_ || highest < std::max(sure_size, patience * best))) {
      return *rung;
    }
    const auto place = tried_.find(best);
    const Index below = best - (place == tried_.begin() ? least_ - 1 : *std::prev(place));
    const Index above = best == highest ? 1 : *std::next(place) - best;
    if (!is_automatic_ || std::max(below, above) <= 1) {
      return std::nullopt;
    }
    return above > below ? best + above / 2 : best - below / 2;
  }

  std::set<Index> rungs_;
  std::set<Index> tried_;
  Index least_ = 1;
  bool is_automatic_ = false;
};

}  // namespace kedge::detail
