#pragma once

// Giving the words of a corpus other ids.

#include <string_view>
#include <utility>
#include <vector>

#include "kedge/corpus/corpus.hpp"
#include "kedge/corpus/word_filter.hpp"
#include "kedge/corpus/word_matching.hpp"

namespace kedge::detail {

template <Real Scalar>
struct AlignedCounts {
  Counts<Scalar> counts;
  double unknown_tokens = 0;
};

/// Word w becomes `new_ids[w]`, or is dropped if that is negative.
template <Real Scalar>
AlignedCounts<Scalar> renumber(const Counts<Scalar>& corpus, const std::vector<Index>& new_ids, Index words) {
  CountsBuilder<Scalar> builder(words, corpus.nonzeros());
  double unknown_tokens = 0;
  for (Index d = 0; d < corpus.documents(); ++d) {
    const Document<Scalar> document = corpus.document(d);
    for (Index i = 0; i < document.size(); ++i) {
      const auto count = static_cast<double>(at(document.counts, i));
      if (const Index id = at(new_ids, at(document.words, i)); id >= 0) {
        builder.add(id, count);
      } else {
        unknown_tokens += count;
      }
    }
    if (!corpus.order().empty()) {
      builder.order().append(corpus.order(), d, new_ids);
    }
    builder.end_document();
  }
  return {std::move(builder).finish(), unknown_tokens};
}

template <Real Scalar>
Corpus<Scalar> renumbered(const Corpus<Scalar>& corpus, const std::vector<Index>& new_ids, Index words,
                          Vocabulary vocabulary) {
  return Corpus<Scalar>(renumber<Scalar>(corpus, new_ids, words).counts, std::move(vocabulary), corpus.info());
}

/// Renumbers a corpus for a model with `words` words.
template <Real Scalar>
AlignedCounts<Scalar> align(const Corpus<Scalar>& corpus, const Vocabulary& vocabulary, Index words) {
  const auto new_ids = ids_between(corpus.vocabulary(), corpus.words(), vocabulary, words);
  return new_ids ? renumber<Scalar>(corpus, *new_ids, words) : AlignedCounts<Scalar>{corpus};
}

template <Real Scalar>
Frequencies frequencies_of(const Counts<Scalar>& counts) {
  return {counts.documents(), counts.document_frequencies()};
}

/// The counts of one modality's words, or of all the others. Ids stay.
template <Real Scalar>
Counts<Scalar> keep_modality(const Counts<Scalar>& counts, const Vocabulary& vocabulary, std::string_view name,
                             bool is_kept) {
  const Index chosen = vocabulary.modality_index(name);
  const ModalityIds modality_of = modality_ids_of(vocabulary);
  std::vector<Index> ids = ids_in({0, counts.words()});
  for (Index& word : ids) {
    word = (modality_of[word] == chosen) == is_kept ? word : -1;
  }
  return renumber(counts, ids, counts.words()).counts;
}

}  // namespace kedge::detail
