#pragma once

#include <cstdint>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "kedge/text/words/worded_text.hpp"

namespace kedge::detail {

/// Knows a document whose terms an earlier one had, in the same order. So case, punctuation and links make no
/// difference. It keeps a 64-bit hash of each.
class Duplicates {
 public:
  /// Call it once for each, in order. An empty one is none.
  bool is_repeat(const WordedText::Document& document) {
    if (document.words.empty()) {
      return false;
    }
    std::uint64_t hash = mixed(document.words.size(), 0);
    for (const Occurrence& word : document.words) {
      hash = mixed(hash, static_cast<std::uint64_t>(word.term));
    }
    ++documents_;
    return !seen_.insert(hash).second;
  }

  [[nodiscard]] Index documents() const { return documents_; }
  [[nodiscard]] Index repeats() const { return documents_ - std::ssize(seen_); }

 private:
  std::unordered_set<std::uint64_t> seen_;
  Index documents_ = 0;
};

/// Leaves them without words.
inline TextStep drop_duplicates(WordedText& worded) {
  TextStep step{"repeated documents"};
  Duplicates duplicates;
  std::vector<bool> is_repeat(to_size(worded.text.store.documents()));

  const auto look_at = [&](const WordedText::Document& document) {
    if (duplicates.is_repeat(document)) {
      at(is_repeat, document.id) = true;
      ++step.documents;
      step.tokens += std::ssize(document.tokens);
    }
  };
  worded.for_each(look_at);
  worded.is_dropped = std::move(is_repeat);
  return step;
}

}  // namespace kedge::detail
