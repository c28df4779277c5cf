#pragma once

#include <concepts>

#include "kedge/corpus/vocabulary.hpp"

namespace kedge {
namespace detail {

/// Whatever says which word has which id: a `Corpus`, a `DiskCorpus` or a `Model`.
template <class T>
concept HasWords = requires(const T& owner) {
  { owner.words() } -> std::convertible_to<Index>;
  { owner.vocabulary() } -> std::convertible_to<Vocabulary>;
};

}  // namespace detail

/// A parameter of this type takes a `Corpus`, a `DiskCorpus` or a `Model`, for its words.
class AnyWords {
 public:
  /// Keeps the number and the spellings of the words.
  template <detail::HasWords Owner>
  AnyWords(const Owner& owner) : words_(owner.words()), vocabulary_(owner.vocabulary()) {}

  /// Returns the number of word ids.
  [[nodiscard]] Index words() const { return words_; }
  /// Returns the spellings, which may be empty.
  [[nodiscard]] Vocabulary vocabulary() const { return vocabulary_; }

 private:
  Index words_;
  Vocabulary vocabulary_;
};

}  // namespace kedge
