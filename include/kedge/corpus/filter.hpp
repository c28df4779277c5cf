#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "kedge/core/ranking.hpp"
#include "kedge/corpus/disk_corpus.hpp"

namespace kedge {

/// Only the main modality is filtered: a rare author or a common label is no noise.
struct WordFilter {
  /// Words in fewer documents go.
  Index min_documents = 1;
  /// So do words in more than this share of the documents.
  double max_share = 1;
  /// Of the rest, only this many of those in most documents stay. 0 keeps all.
  Index max_words = 0;
  /// The vocabulary remembers the old ids, so that a model matches other documents with those ids, and "#id" and
  /// written files keep them.
  bool remember_ids = false;
};

/// `Kept` is a `Corpus` or a `DiskCorpus`.
template <class Kept>
struct Filtered {
  Kept corpus;
  /// The old id of each word, in increasing order.
  std::vector<Index> old_ids;
};

namespace detail {

inline std::vector<Index> words_kept(const Frequencies& frequencies, const Vocabulary& vocabulary,
                                     const WordFilter& filter) {
  require_at_least("min_documents", filter.min_documents, 0);
  require(filter.max_share > 0 && filter.max_share <= 1, "max_share must be above 0 and at most 1, got ",
          filter.max_share);
  require_at_least("max_words", filter.max_words, 0);
  const auto most = static_cast<Index>(filter.max_share * static_cast<double>(frequencies.documents) + 1e-9);
  const auto frequency = [&](Index w) { return at(frequencies.by_word, w); };
  const Index main = vocabulary.modality_index({});
  const ModalityIds modality_of = modality_ids_of(vocabulary);

  std::vector<Index> kept;
  std::vector<Index> others;
  for (Index w = 0; w < std::ssize(frequencies.by_word); ++w) {
    if (modality_of[w] != main) {
      others.push_back(w);
    } else if (frequency(w) >= filter.min_documents && frequency(w) <= most) {
      kept.push_back(w);
    }
  }
  if (filter.max_words > 0 && filter.max_words < std::ssize(kept)) {
    kept = top_ids(std::move(kept), filter.max_words, frequency);
  }
  kept.insert(kept.end(), others.begin(), others.end());
  std::ranges::sort(kept);
  return kept;
}

template <class AnyCorpus>
AnyCorpus with_words(const AnyCorpus& corpus, std::span<const Index> ids, bool remembers_ids) {
  Vocabulary vocabulary = corpus.vocabulary();
  if (remembers_ids && !vocabulary.input_words() && std::ssize(ids) < corpus.words()) {
    vocabulary = vocabulary.with_input_ids(ids_in({0, corpus.words()}), corpus.words());
  }
  return renumbered(corpus, positions_in(ids, corpus.words()), std::ssize(ids), pick_words(vocabulary, ids));
}

}  // namespace detail

/// Drops words and renumbers the rest. Documents keep their rows, even if they are left empty.
template <Documents Input>
Filtered<Corpus<detail::ScalarOf<Input>>> filter_words(const Input& documents, const WordFilter& filter) {
  const auto corpus = detail::to_corpus<detail::ScalarOf<Input>>(documents);
  std::vector<Index> kept = detail::words_kept(detail::frequencies_of(corpus), corpus.vocabulary(), filter);
  return {detail::with_words(corpus, kept, filter.remember_ids), std::move(kept)};
}

/// The same into a new file. One share of a corpus goes by the whole, so that every share keeps the same words.
template <Real Scalar>
Filtered<DiskCorpus<Scalar>> filter_words(const DiskCorpus<Scalar>& corpus, const WordFilter& filter) {
  std::vector<Index> kept = detail::words_kept(frequencies_of(corpus), corpus.vocabulary(), filter);
  return {std::ssize(kept) == corpus.words() ? corpus : detail::with_words(corpus, kept, filter.remember_ids),
          std::move(kept)};
}

}  // namespace kedge
