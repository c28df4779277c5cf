#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "kedge/corpus/vocabulary.hpp"

namespace kedge {

/// For the count formats. Each reader takes the fields that apply to it.
struct ReadOptions {
  /// The words, where the file holds only their ids.
  Vocabulary vocabulary{};
  /// LDA-C and SVMlight: the id of the first word, 0 or 1.
  std::optional<int> first_id{};
  /// Matrix Market: rows are words, and columns documents.
  bool transposed = false;
  /// Vowpal Wabbit: read these modalities alone, the first as the main one. Empty reads all, and the main one is that
  /// with the most entries.
  std::vector<std::string> modalities{};
  /// If not null, it gains a line for each thing that is legal but may be a mistake.
  std::vector<std::string>* notes = nullptr;
};

namespace detail {

template <class... Parts>
void note(const ReadOptions& options, const Parts&... parts) {
  if (options.notes != nullptr) {
    options.notes->push_back(concat(parts...));
  }
}

inline void check_first_id(const ReadOptions& options) {
  const int first_id = options.first_id.value_or(0);
  require(first_id == 0 || first_id == 1, "first_id must be 0 or 1, got ", first_id);
}

/// The corpus's number of words, given the number that its header states. gensim states the largest id in use, which
/// can be short of its vocabulary.
inline Index words_with_vocabulary(const std::string& name, Index stated, const ReadOptions& options) {
  const Index known = options.vocabulary.size();
  require(known == 0 || known >= stated, name, " has ", stated, " words, but the vocabulary has only ", known);
  if (known > stated) {
    note(options, "the vocabulary has ", known, " words, but the header says ", stated,
         "; if its first line is a title, every word is off by one");
  }
  return std::max(stated, known);
}

}  // namespace detail
}  // namespace kedge
