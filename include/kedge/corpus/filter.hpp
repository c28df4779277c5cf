#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "kedge/core/ranking.hpp"
#include "kedge/corpus/corpus.hpp"

namespace kedge {

struct WordFilter {
  /// Words in fewer documents go.
  Index min_documents = 1;
  /// So do words in more than this share of the documents.
  double max_share = 1;
  /// Of the rest, only this many of those in most documents stay. 0 keeps all.
  Index max_words = 0;
};

template <Real Scalar = float>
struct Filtered {
  Corpus<Scalar> corpus;
  /// The old id of each word, in increasing order.
  std::vector<Index> old_ids;
};

/// Drops words and renumbers the rest. Documents keep their rows, even if they are left empty.
template <Documents Input>
Filtered<detail::ScalarOf<Input>> filter_words(const Input& documents, const WordFilter& filter) {
  using Scalar = detail::ScalarOf<Input>;
  detail::require_at_least("min_documents", filter.min_documents, 0);
  detail::require(filter.max_share > 0 && filter.max_share <= 1, "max_share must be above 0 and at most 1, got ",
                  filter.max_share);
  detail::require_at_least("max_words", filter.max_words, 0);
  const auto corpus = detail::to_corpus<Scalar>(documents);
  const std::vector<Index> frequencies = corpus.document_frequencies();
  const auto most = static_cast<Index>(filter.max_share * static_cast<double>(corpus.documents()) + 1e-9);

  std::vector<Index> kept;
  for (Index w = 0; w < corpus.words(); ++w) {
    if (detail::at(frequencies, w) >= filter.min_documents && detail::at(frequencies, w) <= most) {
      kept.push_back(w);
    }
  }
  if (filter.max_words > 0 && filter.max_words < std::ssize(kept)) {
    kept = detail::top_ids(std::move(kept), filter.max_words, [&](Index w) { return detail::at(frequencies, w); });
    std::ranges::sort(kept);
  }

  const Vocabulary vocabulary = corpus.vocabulary();
  std::vector<Index> new_ids(frequencies.size(), -1);
  std::vector<std::string> words;
  for (Index id = 0; id < std::ssize(kept); ++id) {
    detail::at(new_ids, detail::at(kept, id)) = id;
    if (!vocabulary.empty()) {
      words.push_back(vocabulary.label(detail::at(kept, id)));
    }
  }
  Counts<Scalar> counts = detail::renumber<Scalar>(corpus, new_ids, std::ssize(kept)).counts;
  return {Corpus<Scalar>(std::move(counts), Vocabulary(std::move(words), vocabulary.text_settings()), corpus.info()),
          std::move(kept)};
}

}  // namespace kedge
