#pragma once

#include "kedge/corpus/blocks/disk_writer.hpp"

namespace kedge::detail {

template <Real Scalar>
Corpus<Scalar> in_words(const Corpus<Scalar>& corpus, const Vocabulary& vocabulary, Index words) {
  return in_words_of(corpus, vocabulary, words);
}

template <Real Scalar>
DiskCorpus<Scalar> in_words(const DiskCorpus<Scalar>& corpus, const Vocabulary& vocabulary, Index words) {
  return in_words_of(corpus, vocabulary, words);
}

}  // namespace kedge::detail
