#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "kedge/text/words/worded_text.hpp"

namespace kedge::detail {

/// Knows a document whose terms an earlier one had, in the same order. So case, punctuation and links make no
/// difference. It keeps a 64-bit hash of each.
class Duplicates {
 public:
  /// Returns the first such document, which may be this one. Call it once for each, in order. An empty one is no
  /// repeat.
  Index original_of(const WordedText::Document& document) {
    if (document.words.empty()) {
      return document.id;
    }
    std::uint64_t hash = mixed(document.words.size(), 0);
    for (const Occurrence& word : document.words) {
      hash = mixed(hash, static_cast<std::uint64_t>(word.term));
    }
    ++documents_;
    return seen_.try_emplace(hash, document.id).first->second;
  }

  [[nodiscard]] Index documents() const { return documents_; }
  [[nodiscard]] Index repeats() const { return documents_ - std::ssize(seen_); }

 private:
  std::unordered_map<std::uint64_t, Index> seen_;
  Index documents_ = 0;
};

/// Leaves them without words.
inline TextStep drop_duplicates(WordedText& worded) {
  TextStep step{"repeated documents"};
  Duplicates duplicates;
  std::vector<Index> originals = ids_in({0, worded.text.store.documents()});

  const auto look_at = [&](const WordedText::Document& document) {
    at(originals, document.id) = duplicates.original_of(document);
    if (at(originals, document.id) != document.id) {
      ++step.documents;
      step.tokens += std::ssize(document.tokens);
    }
  };
  worded.for_each(look_at);
  worded.originals = std::move(originals);
  return step;
}

}  // namespace kedge::detail
