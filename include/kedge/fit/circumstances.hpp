#pragma once

#include <cstdint>
#include <optional>

namespace kedge {

/// What `choose_topics()` looks for.
enum class SizeRule : std::uint8_t {
  /// The best mix of coherence, exclusivity and stability wins, which gives topics for people to read.
  readability,
  /// The least perplexity on a held-out tenth of the documents wins. On real text this favours many topics.
  perplexity
};

/// What is known of a call before its documents are read, besides its options and functors.
struct Circumstances {
  /// The call is `update()`.
  bool is_update = false;
  /// The documents will be streamed from the disk.
  bool is_streamed = false;
  /// The call is `mpi::fit()`, on several ranks.
  bool has_ranks = false;
  /// The call gets an `Under`.
  bool has_parent = false;
  /// The documents will have transactions.
  bool has_transactions = false;
  /// The call is `choose_topics()`, with this rule.
  std::optional<SizeRule> size_rule{};
};

}  // namespace kedge
