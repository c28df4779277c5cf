#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "kedge/core/error.hpp"

namespace kedge {

/// A filter drops words by the number of documents that hold them. Only the main modality is filtered, since a rare
/// author or a common label is not noise.
struct WordFilter {
  /// Words in fewer documents than this are dropped. Raising it drops more rare words.
  Index min_documents = 1;
  /// Words in more than this share of the documents are dropped. Raising it keeps more common words.
  double max_share = 1;
  /// Of the words that pass the other limits, only this many are kept: those in most documents. Raising it keeps more,
  /// and 0 keeps all.
  Index max_words = 0;
  /// Switching this on makes the vocabulary remember the old ids. A model then matches other documents by those ids,
  /// and `#id` labels and written files keep them.
  bool remember_ids = false;
};

/// Returns the filter that raw text gets by default. It keeps the 50,000 commonest of the words that are in 5 or more
/// documents. A small corpus would be left with nothing, so under 500 documents a word needs only 2, and under 20 every
/// word stays. No word is dropped for being common, since it may be a subject.
inline WordFilter default_word_filter(Index documents) {
  if (documents < 20) {
    return {.max_words = 50000};
  }
  return {.min_documents = documents < 500 ? 2 : 5, .max_words = 50000};
}

namespace detail {

inline void check(const WordFilter& filter) {
  require_at_least("min_documents", filter.min_documents, 0);
  require(filter.max_share > 0 && filter.max_share <= 1, "max_share must be above 0 and at most 1, got ",
          filter.max_share);
  require_at_least("max_words", filter.max_words, 0);
}

/// The most of `documents` that may hold a word.
inline Index most_holders(const WordFilter& filter, Index documents) {
  return static_cast<Index>(filter.max_share * static_cast<double>(documents) + 1e-9);
}

/// What `add_words` remembers from one call to the next.
struct WaitingList {
  /// The documents that the model will have seen after the update that follows the last call.
  Index documents = 0;
  /// Those of `WaitingWords`.
  std::vector<std::uint64_t> entries{};
};

/// How a vocabulary's words were chosen, so that later ones can be chosen alike.
struct WordChoice {
  WordFilter filter{};
  /// The spellings dropped for their share. Later documents alone could not tell them from new words.
  std::vector<std::string> too_common{};

  /// One filter after another acts as the stricter of each limit.
  void tighten(const WordFilter& next) {
    filter.min_documents = std::max(filter.min_documents, next.min_documents);
    filter.max_share = std::min(filter.max_share, next.max_share);
    if (next.max_words > 0 && (filter.max_words == 0 || next.max_words < filter.max_words)) {
      filter.max_words = next.max_words;
    }
  }
};

}  // namespace detail
}  // namespace kedge
