#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <vector>

#include "kedge/artm/engine/word_counts.hpp"

namespace kedge {

/// This says how pruning measures what an entry of Phi is worth.
enum class PruningCost : std::uint8_t {
  /// An entry is worth the log-likelihood that would be lost if it alone were zeroed. This is optimal brain damage,
  /// from Irkhin's thesis.
  obd,
  /// An entry is worth its count n_wt, which is the naive rule.
  count
};

/// These options say which entries of Phi become zeros. Costs assume that one entry goes at a time, so prune a model
/// that has converged.
struct Pruning {
  /// This measures what an entry is worth.
  PruningCost cost = PruningCost::obd;
  /// Entries that cost less than this always go, so raising it makes Phi sparser. With no `percentile` this is the only
  /// rule, which is called "limited".
  double min_cost = 1;
  /// This many per cent of the other entries go too in each pass, the cheapest first. Raising it prunes faster.
  double percentile = 0;
  /// `percentile` takes only entries that cost less than this. Raising it lets more valuable entries go.
  double max_cost = 10;
  /// With this on, a word whose entries are all cheap keeps its most valuable one, so that the word never becomes
  /// impossible.
  bool keep_every_word = true;
  /// EM makes this many passes, each with pruning. Raising it prunes further.
  int passes = 1;

  /// @cond LIBRARY_ONLY
  static void fields(auto& self, auto& visit) {
    visit(self.cost, self.min_cost, self.percentile, self.max_cost, self.keep_every_word, self.passes);
  }
  /// @endcond
};

namespace detail {

inline void check(const Pruning& pruning) {
  require_non_negative("min_cost", pruning.min_cost);
  require(pruning.percentile >= 0 && pruning.percentile <= 100, "percentile must be from 0 to 100, got ",
          pruning.percentile);
  require(pruning.percentile == 0 || pruning.max_cost >= pruning.min_cost, "max_cost must be at least min_cost, ",
          pruning.min_cost, ", got ", pruning.max_cost);
  require_at_least("the passes of pruning", pruning.passes, 1);
}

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

}  // namespace detail
}  // namespace kedge
