#pragma once

#include <algorithm>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <unordered_set>
#include <utility>

#include "kedge/core/ranking.hpp"
#include "kedge/core/strings/ascii.hpp"
#include "kedge/corpus/blocks/disk_writer.hpp"

namespace kedge {
namespace detail {

template <Real Scalar>
Corpus<Scalar> widened(const Corpus<Scalar>& corpus, Index words) {
  return renumbered(corpus, ids_in({0, corpus.words()}), words, {});
}

template <Real Scalar>
DiskCorpus<Scalar> widened(const DiskCorpus<Scalar>& corpus, Index words) {
  return renumbered(corpus, ids_in({0, corpus.words()}), words, {});
}

KEDGE_FUNC std::vector<Index> words_kept(const Frequencies& frequencies, const Vocabulary& vocabulary,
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

/// A copy whose recipe has forgotten all other words, which may be rare and private.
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

/// A copy that records that this filter has chosen its words.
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

template <Real Scalar>
Filtered<Corpus<Scalar>> filter_words(const Corpus<Scalar>& corpus, const WordFilter& filter) {
  const Frequencies frequencies = frequencies_of(corpus);
  std::vector<Index> kept = words_kept(frequencies, corpus.vocabulary(), filter);
  const Vocabulary vocabulary = noting(corpus.vocabulary(), frequencies, filter);
  return {with_words(corpus, vocabulary, kept, filter.remember_ids), std::move(kept)};
}

}  // namespace detail

template <Real Scalar>
Filtered<DiskCorpus<Scalar>> filter_words(const DiskCorpus<Scalar>& corpus, const WordFilter& filter) {
  std::vector<Index> kept = detail::words_kept(detail::frequencies_of(corpus), corpus.vocabulary(), filter);
  const Vocabulary vocabulary = detail::noting(corpus.vocabulary(), detail::frequencies_of(corpus), filter);
  return {std::ssize(kept) == corpus.words() ? with_vocabulary(corpus, vocabulary)
                                             : detail::with_words(corpus, vocabulary, kept, filter.remember_ids),
          std::move(kept)};
}

}  // namespace kedge
