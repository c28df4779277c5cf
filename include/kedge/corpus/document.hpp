#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <string_view>

#include "kedge/core/error.hpp"
#include "kedge/core/types.hpp"

namespace kedge {

/// A count is 0 or between these. Beyond them the E-step's sums could underflow or overflow.
inline constexpr double min_count = 1e-20;
inline constexpr double max_count = 1e12;

/// A view of one document: `counts[i]` occurrences of `words[i]`.
template <Real Scalar = float>
struct Document {
  std::span<const WordId> words{};
  std::span<const Scalar> counts{};

  /// The number of distinct words.
  [[nodiscard]] Index size() const { return std::ssize(words); }

  [[nodiscard]] double tokens() const {
    double total = 0;
    for (const Scalar count : counts) {
      total += static_cast<double>(count);
    }
    return total;
  }
};

namespace detail {

constexpr bool is_valid_count(double count) {
  return count == 0 ||
         (static_cast<float>(std::min(count, 1.0)) >= static_cast<float>(min_count) && count <= max_count);
}

inline constexpr std::string_view count_rule = "a count must be 0 or a number from 1e-20 to 1e12";

/// The most words that a corpus may have, and the most documents in a file.
inline constexpr Index most_ids = std::numeric_limits<WordId>::max();

inline void require_word_ids_fit(Index words) {
  require(words >= 0 && words <= most_ids, "the number of words must be from 0 to ", most_ids, ", got ", words);
}

}  // namespace detail
}  // namespace kedge
