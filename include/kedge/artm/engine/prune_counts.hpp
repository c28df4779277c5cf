#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <vector>

#include "kedge/artm/engine/word_counts.hpp"
#include "kedge/artm/pruning.hpp"

namespace kedge::detail {

inline double pruning_threshold(const Matrix<double>& costs, const Pruning& pruning) {
  std::vector<double> others;
  if (pruning.percentile > 0) {
    std::copy_if(costs.data(), costs.data() + costs.size(), std::back_inserter(others),
                 [&](double cost) { return cost >= pruning.min_cost; });
  }
  if (others.empty()) {
    return pruning.min_cost;
  }
  // Linear between the two nearest ranks.
  const double position = pruning.percentile / 100 * static_cast<double>(others.size() - 1);
  const double fraction = position - std::floor(position);
  const auto below = others.begin() + static_cast<Index>(position);
  std::nth_element(others.begin(), below, others.end());
  const double above = fraction > 0 ? *std::min_element(below + 1, others.end()) : *below;
  return std::min(pruning.max_cost, fraction > 0 ? (1 - fraction) * *below + fraction * above : *below);
}

/// Zeroes the cheap counts, and returns how many of them were positive.
template <Real Scalar>
Index prune_counts(const Execution& execution, const Matrix<double>& costs, const Pruning& pruning,
                   WordCounts<Scalar>& counts) {
  const double threshold = pruning_threshold(costs, pruning);
  std::atomic<Index> pruned = 0;
  counts.by_topic = update_and_sum(execution, counts.by_word, {}, [&](Range words) {
    Index here = 0;
    for (Index w = words.begin; w < words.end; ++w) {
      auto row = counts.by_word.row(w);
      Index dearest = -1;
      for (Index t = 0; pruning.keep_every_word && t < row.size(); ++t) {
        dearest = row[t] > 0 && (dearest < 0 || costs(w, t) > costs(w, dearest)) ? t : dearest;
      }
      for (Index t = 0; t < row.size(); ++t) {
        if (row[t] > 0 && costs(w, t) < threshold && t != dearest) {
          row[t] = 0;
          ++here;
        }
      }
    }
    pruned += here;
  });
  return pruned;
}

}  // namespace kedge::detail
