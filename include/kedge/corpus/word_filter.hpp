#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/core/types.hpp"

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
WordFilter default_word_filter(Index documents);

namespace detail {

void check(const WordFilter& filter);

/// The most of `documents` that may hold a word.
Index most_holders(const WordFilter& filter, Index documents);

/// What `add_words` remembers from one call to the next.
struct WaitingList {
  /// The documents that the model will have seen after the update that follows the last call.
  Index documents = 0;
  /// Entries in the form that `WaitingWords` keeps.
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

/// How many documents there are, and how many of them hold each word.
struct Frequencies {
  Index documents = 0;
  std::vector<Index> by_word{};
};

}  // namespace detail
}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/corpus/impl/word_filter.hpp"
#endif
