#pragma once

#include <cmath>
#include <span>

#include "kedge/model/report.hpp"

namespace kedge::detail {

/// Whether the perplexity changed by less than `tolerance` in each of the last two passes, and less in the second.
/// The second condition waits out the plateau after a random start, where changes are small but growing.
/// A pass's perplexity shows the M-step before it, so only the passes after `steady_from`, a schedule's end, count.
inline bool has_settled(std::span<const PassReport> history, double tolerance, int steady_from = 0) {
  if (std::ssize(history) < Index{steady_from} + 3) {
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

}  // namespace kedge::detail
