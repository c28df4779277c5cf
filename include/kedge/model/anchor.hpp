#pragma once

#include <initializer_list>
#include <utility>
#include <vector>

#include "kedge/core/types.hpp"

namespace kedge {

/// A topic is recovered from its anchor. An anchor is one word that only this topic uses, or several words that only
/// this topic uses together.
struct Anchor {
  /// Makes an anchor with no words.
  Anchor() = default;
  /// Makes an anchor of one word, given by its id.
  Anchor(Index word) : words{word} {}
  /// Makes an anchor of the words with these ids, as in `{3, 17}`.
  Anchor(std::initializer_list<Index> ids) : words(ids) {}
  /// Makes an anchor from a vector of word ids.
  explicit Anchor(std::vector<Index> ids) : words(std::move(ids)) {}

  /// The ids of the anchor's words.
  std::vector<Index> words;

  /// Compares the ids and their order.
  bool operator==(const Anchor&) const = default;

  /// @cond LIBRARY_ONLY
  static void fields(auto& self, auto& visit) { visit(self.words); }
  /// @endcond
};

}  // namespace kedge
