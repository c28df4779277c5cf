#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <string_view>

#include "kedge/core/error.hpp"
#include "kedge/core/types.hpp"

namespace kedge {

namespace detail {
struct CorpusWords;
}  // namespace detail

/// A positive count must be at least this large, or the sums of EM could underflow.
inline constexpr double min_count = 1e-20;
/// A count must be at most this large, or the sums of EM could overflow.
inline constexpr double max_count = 1e12;

/// A view of one document, which has `counts[i]` occurrences of the word `words[i]`.
template <Real Scalar = float>
struct Document {
  /// The ids of the document's words.
  std::span<const WordId> words{};
  /// Each word occurs this often. A count may be fractional.
  std::span<const Scalar> counts{};
  /// `Corpus::document()` sets this to what the ids stand for, so that an `Inferencer` can match the words by name.
  const detail::CorpusWords* corpus_words = nullptr;

  /// Returns the number of distinct words.
  [[nodiscard]] Index size() const { return std::ssize(words); }

  /// Returns the sum of the counts.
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
