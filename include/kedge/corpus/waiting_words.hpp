#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "kedge/core/bytes.hpp"

namespace kedge::detail {

/// Counts the documents of new words that are still too rare to join a model, from one night to the next. A model is
/// shared, so it keeps no spelling: an entry is 40 bits of a hash and 24 of a count. The newest entries come first.
class WaitingWords {
 public:
  explicit WaitingWords(std::vector<std::uint64_t> entries) : old_(std::move(entries)) {
    counts_.reserve(old_.size());
    for (const std::uint64_t entry : old_) {
      counts_.emplace(entry & ~count_bits, entry & count_bits);
    }
  }

  /// Returns all the documents that the word has been in, and forgets them.
  Index take(std::string_view word, Index documents) {
    const auto earlier = counts_.extract(key_of(word));
    return documents + (earlier ? static_cast<Index>(earlier.mapped()) : 0);
  }

  void put(std::string_view word, Index documents) {
    fresh_.push_back(key_of(word) | std::min(static_cast<std::uint64_t>(documents), count_bits));
  }

  /// Past the limit, the words that have not come for longest are forgotten.
  std::vector<std::uint64_t> entries() && {
    std::ranges::copy_if(old_, std::back_inserter(fresh_),
                         [&](std::uint64_t entry) { return counts_.contains(entry & ~count_bits); });
    fresh_.resize(std::min(fresh_.size(), most_entries));
    return std::move(fresh_);
  }

 private:
  static constexpr std::size_t most_entries = std::size_t{1} << 18U;
  static constexpr std::uint64_t count_bits = (std::uint64_t{1} << 24U) - 1;

  /// The product carries the last letter into the high bits.
  static std::uint64_t key_of(std::string_view word) { return (checksum(word) * 0x9e3779b97f4a7c15U) & ~count_bits; }

  std::vector<std::uint64_t> old_;
  std::vector<std::uint64_t> fresh_;
  std::unordered_map<std::uint64_t, std::uint64_t> counts_;
};

}  // namespace kedge::detail
