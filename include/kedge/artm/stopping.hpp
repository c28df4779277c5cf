#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "kedge/model/report.hpp"

namespace kedge::detail {

/// Whether the perplexity changed by less than `tolerance` in each of the last two passes, and less in the second.
/// The second condition waits out the plateau after a random start, where changes are small but growing.
inline bool has_settled(std::span<const PassReport> history, double tolerance) {
  if (history.size() < 3) {
    return false;
  }
  const auto last = history.last(3);
  if (last[0].fast || last[1].fast || last[2].fast) {
    return false;
  }
  const double earlier = std::abs(last[1].perplexity / last[0].perplexity - 1);
  const double later = std::abs(last[2].perplexity / last[1].perplexity - 1);
  return earlier < tolerance && later <= earlier;
}

struct StopRule {
  /// At 0 it is never met.
  double tolerance = 0;
  /// A pass's perplexity shows the M-step before it, so only the passes after a schedule's end count.
  int steady_from = 0;

  [[nodiscard]] bool is_met_by(std::span<const PassReport> history) const {
    return has_settled(history.subspan(std::min(to_size(steady_from), history.size())), tolerance);
  }
};

}  // namespace kedge::detail
