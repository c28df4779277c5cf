#pragma once

#include <vector>

#include "kedge/corpus/disk_corpus.hpp"

namespace kedge {

/// `filter_words()` returns this. `Kept` is a `Corpus` or a `DiskCorpus`.
template <class Kept>
struct Filtered {
  /// The same documents with only the words that were kept.
  Kept corpus;
  /// Word w had the id `old_ids[w]` before the filter. The ids are in increasing order.
  std::vector<Index> old_ids;
};

namespace detail {

template <Real Scalar>
Corpus<Scalar> widened(const Corpus<Scalar>& corpus, Index words);
template <Real Scalar>
DiskCorpus<Scalar> widened(const DiskCorpus<Scalar>& corpus, Index words);
std::vector<Index> words_kept(const Frequencies& frequencies, const Vocabulary& vocabulary, const WordFilter& filter);

}  // namespace detail

/// Returns a `Corpus` or a `DiskCorpus` widened to this many words. It suits a file that states no number of words, and
/// so may lack a model's last ones. Throws if the corpus has a vocabulary.
template <class AnyCorpus>
AnyCorpus with_unused_words(const AnyCorpus& corpus, Index words) {
  detail::require(corpus.vocabulary().empty(), "the corpus has a vocabulary, so its words are matched by spelling");
  detail::require_at_least("words", words, corpus.words());
  return detail::widened(corpus, words);
}

namespace detail {

template <Real Scalar>
Filtered<Corpus<Scalar>> filter_words(const Corpus<Scalar>& corpus, const WordFilter& filter);

}  // namespace detail

/// Drops the words that fail a filter, and renumbers the rest. Every document keeps its row, even if it is left empty.
template <Documents Input>
Filtered<Corpus<detail::ScalarOf<Input>>> filter_words(const Input& documents, const WordFilter& filter) {
  return detail::filter_words(detail::to_corpus<detail::ScalarOf<Input>>(documents), filter);
}

/// Drops the words that fail a filter from a corpus on disk, and writes the rest to a new scratch file. One share of a
/// corpus is filtered by the frequencies of the whole, so that every share keeps the same words.
template <Real Scalar>
Filtered<DiskCorpus<Scalar>> filter_words(const DiskCorpus<Scalar>& corpus, const WordFilter& filter);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/corpus/impl/filter.hpp"
#endif
