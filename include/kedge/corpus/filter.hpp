#pragma once

#include <algorithm>
#include <numeric>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "kedge/core/ranking.hpp"
#include "kedge/corpus/disk_corpus.hpp"
#include "kedge/corpus/word_filter.hpp"

namespace kedge {

/// `filter_words()` returns this. `Kept` is a `Corpus` or a `DiskCorpus`.
template <class Kept>
struct Filtered {
  /// These are the same documents with only the words that were kept.
  Kept corpus;
  /// Word w had the id `old_ids[w]` before the filter. The ids are in increasing order.
  std::vector<Index> old_ids;
};

namespace detail {

inline std::vector<Index> words_kept(const Frequencies& frequencies, const Vocabulary& vocabulary,
                                     const WordFilter& filter) {
  check(filter);
  const Index most = most_holders(filter, frequencies.documents);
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

/// The same words, with a recipe that has forgotten the others, which may be rare and private.
inline Vocabulary forgetting_others(const Vocabulary& vocabulary) {
  std::optional<TextSettings> settings = vocabulary.text_settings();
  if (!settings || !settings->recipe) {
    return vocabulary;
  }
  TextRecipe recipe = *settings->recipe;
  std::erase_if(recipe.spellings, [&](const auto& entry) { return !vocabulary.find(entry.second); });
  const auto bare = [](std::string term) {
    std::erase_if(term, [](char c) { return c == '_' || is_ascii_blank(c); });
    return term;
  };
  std::unordered_set<std::string> kept;
  for (const auto& entry : recipe.spellings) {
    kept.insert(bare(entry.first));
  }
  std::erase_if(recipe.mended,
                [&](const std::string& term) { return !term.starts_with(' ') && !kept.contains(bare(term)); });
  std::erase_if(recipe.phrases, [&](const std::vector<std::string>& parts) {
    return !kept.contains(bare(std::accumulate(parts.begin(), parts.end(), std::string())));
  });
  for (TextStep& step : recipe.summary.joined) {
    std::erase_if(step.examples,
                  [&](const std::string& example) { return !vocabulary.find(example.substr(0, example.find('/'))); });
  }
  return with_recipe(vocabulary, std::move(recipe));
}

/// The same words, which know that this filter has chosen among them.
inline Vocabulary noting(const Vocabulary& vocabulary, const Frequencies& frequencies, const WordFilter& filter) {
  WordChoice choice = choice_of(vocabulary).value_or(WordChoice{});
  choice.tighten(filter);
  for (const Index w : words_of_modality(vocabulary, vocabulary.size(), {})) {
    if (at(frequencies.by_word, w) > most_holders(filter, frequencies.documents)) {
      choice.too_common.push_back(vocabulary.label(w));
    }
  }
  return with_choice(vocabulary, std::move(choice));
}

template <class AnyCorpus>
AnyCorpus with_words(const AnyCorpus& corpus, Vocabulary vocabulary, std::span<const Index> ids, bool remembers_ids) {
  if (remembers_ids && !vocabulary.input_words() && std::ssize(ids) < corpus.words()) {
    vocabulary = vocabulary.with_input_ids(ids_in({0, corpus.words()}), corpus.words());
  }
  return renumbered(corpus, positions_in(ids, corpus.words()), std::ssize(ids),
                    forgetting_others(pick_words(vocabulary, ids)));
}

}  // namespace detail

/// Returns a `Corpus` or a `DiskCorpus` widened to this many words. It suits a file that states no number of words, and
/// so may lack a model's last ones. Throws if the corpus has a vocabulary.
template <class AnyCorpus>
AnyCorpus with_unused_words(const AnyCorpus& corpus, Index words) {
  detail::require(corpus.vocabulary().empty(), "the corpus has a vocabulary, so its words are matched by spelling");
  detail::require_at_least("words", words, corpus.words());
  return detail::renumbered(corpus, detail::ids_in({0, corpus.words()}), words, {});
}

/// Drops the words that fail a filter, and renumbers the rest. Every document keeps its row, even if it is left empty.
template <Documents Input>
Filtered<Corpus<detail::ScalarOf<Input>>> filter_words(const Input& documents, const WordFilter& filter) {
  const auto corpus = detail::to_corpus<detail::ScalarOf<Input>>(documents);
  const detail::Frequencies frequencies = detail::frequencies_of(corpus);
  std::vector<Index> kept = detail::words_kept(frequencies, corpus.vocabulary(), filter);
  const Vocabulary vocabulary = detail::noting(corpus.vocabulary(), frequencies, filter);
  return {detail::with_words(corpus, vocabulary, kept, filter.remember_ids), std::move(kept)};
}

/// Drops the words that fail a filter from a corpus on disk, and writes the rest to a new scratch file. One share of a
/// corpus is filtered by the frequencies of the whole, so that every share keeps the same words.
template <Real Scalar>
Filtered<DiskCorpus<Scalar>> filter_words(const DiskCorpus<Scalar>& corpus, const WordFilter& filter) {
  std::vector<Index> kept = detail::words_kept(frequencies_of(corpus), corpus.vocabulary(), filter);
  const Vocabulary vocabulary = detail::noting(corpus.vocabulary(), frequencies_of(corpus), filter);
  return {std::ssize(kept) == corpus.words() ? with_vocabulary(corpus, vocabulary)
                                             : detail::with_words(corpus, vocabulary, kept, filter.remember_ids),
          std::move(kept)};
}

}  // namespace kedge
