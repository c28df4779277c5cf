#pragma once

#include <concepts>

#include "kedge/corpus/vocabulary.hpp"

namespace kedge::detail {

/// Whatever says which word has which id: a `Corpus`, a `DiskCorpus` or a `Model`.
template <class T>
concept HasWords = requires(const T& owner) {
  { owner.words() } -> std::convertible_to<Index>;
  { owner.vocabulary() } -> std::convertible_to<Vocabulary>;
};

}  // namespace kedge::detail
