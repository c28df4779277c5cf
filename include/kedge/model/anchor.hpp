#pragma once

#include <initializer_list>
#include <utility>
#include <vector>

#include "kedge/core/types.hpp"

namespace kedge {

/// What a topic is recovered from: one word that only it uses, or several that only it uses together.
struct Anchor {
  Anchor() = default;
  Anchor(Index word) : words{word} {}
  Anchor(std::initializer_list<Index> ids) : words(ids) {}
  explicit Anchor(std::vector<Index> ids) : words(std::move(ids)) {}

  std::vector<Index> words;

  bool operator==(const Anchor&) const = default;
};

}  // namespace kedge
