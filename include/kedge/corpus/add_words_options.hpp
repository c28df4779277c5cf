#pragma once

#include <optional>

#include "kedge/core/execution.hpp"
#include "kedge/core/types.hpp"
#include "kedge/corpus/word_filter.hpp"

namespace kedge {

/// What `add_words()` did with the words that the documents have and the model lacked.
struct AddWordsReport {
  /// How many words joined the vocabulary.
  Index added = 0;
  /// How many words were left out because they fail `min_documents` so far. Their documents go on being counted.
  Index too_rare = 0;
  /// How many words were left out because they are stop words or failed `max_share`.
  Index too_common = 0;
  /// How many words were left out because `max_words` left no room for them.
  Index over_limit = 0;
  /// How many words were left out because the model lacks their modality, or because they have no spelling and the
  /// model's filter once dropped them.
  Index without_place = 0;
  /// This filter chose the new words.
  WordFilter filter{};
  /// Whether the model remembered the filter that chose its own words.
  bool knew_filter = false;
};

/// The options of `add_words()`. A limit that is set replaces that of the model's `WordFilter`, in this call
/// alone.
struct AddWordsOptions {
  /// A new word must be in this many documents, counting those of earlier calls. Raising it adds fewer rare words.
  std::optional<Index> min_documents{};
  /// A new word may be in at most this share of the new documents. Raising it lets commoner words in.
  std::optional<double> max_share{};
  /// The whole vocabulary may grow to this size. Raising it leaves room for more new words.
  std::optional<Index> max_words{};
  /// The threads, vector kernels and memory limit of the call.
  Execution execution{};
  /// If this is not null, it receives the numbers of words that were added and left out.
  AddWordsReport* report = nullptr;
};

}  // namespace kedge
