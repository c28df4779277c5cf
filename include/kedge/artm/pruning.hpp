#pragma once

#include <cstdint>

namespace kedge {

/// How pruning measures what an entry of Phi is worth.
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
  /// How many per cent of the other entries go too in each pass, the cheapest first. Raising it prunes faster.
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

void check(const Pruning& pruning);

}  // namespace detail
}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/artm/impl/pruning.hpp"
#endif
