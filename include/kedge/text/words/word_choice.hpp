#pragma once

// Which terms of a text become its vocabulary.

#include <algorithm>
#include <utility>
#include <vector>

#include "kedge/core/ranking.hpp"
#include "kedge/corpus/filter.hpp"
#include "kedge/text/words/term_census.hpp"
#include "kedge/text/words/uninformative.hpp"

namespace kedge::detail {

inline bool has_ideographs(const TextSettings& settings, const TextRecipe& recipe) {
  return settings.splitting == Splitting::words &&
         std::ranges::any_of(recipe.languages, [](const std::string& code) { return code == "zh" || code == "ja"; });
}

/// In two rounds, of which the second can join a phrase to a word or to another phrase. Where phrases were not asked
/// for, only the pieces of Chinese and Japanese words are joined.
inline void learn_phrases(const TextSettings& settings, WordedText& worded) {
  for (int round = 0; round < 2 && (settings.phrases || has_ideographs(settings, worded.recipe)); ++round) {
    std::vector<Index> tokens(to_size(worded.lexicon.size()));
    worded.for_each([&](const WordedText::Document& document) {
      for (const Occurrence& word : document.words) {
        ++at(tokens, word.term);
      }
    });
    CollocationCounts counts(worded.lexicon, std::move(tokens));
    worded.for_each([&](const WordedText::Document& document) { counts.add(document.id, document.words); });
    for (const IdRun& run : counts.collocations()) {
      const bool is_word =
          ids_of(run).size() == 2 && may_be_one_word(worded.lexicon.name(run[0]), worded.lexicon.name(run[1]));
      if (settings.phrases || is_word) {
        worded.add_phrase(ids_of(run));
      }
    }
  }
}

/// The terms of the words that are to stay. An entry of several words becomes a phrase, and one that ends in `*` is
/// every word that starts so.
inline std::vector<StringId> spare(const std::vector<std::string>& entries, WordedText& worded) {
  std::vector<StringId> spared;
  for (const std::string& entry : entries) {
    if (entry.size() > 1 && entry.ends_with('*')) {
      std::ranges::copy(worded.lexicon.terms_starting(entry.substr(0, entry.size() - 1)), std::back_inserter(spared));
      continue;
    }
    for (const std::vector<StringId>& terms : worded.runs_of_entry(entry)) {
      require(!terms.empty() && terms.size() <= longest_phrase, "cannot keep ", excerpt(entry),
              " (`kept_words`), as it is ", terms.empty() ? "no word" : "over four words", " when text is split");
      worded.add_phrase(terms);
      spared.push_back(terms.size() == 1 ? terms.front() : worded.lexicon.term_of_phrase(terms));
      if (is_no_word(worded.lexicon.fate(spared.back()))) {
        worded.lexicon.set_fate(spared.back(), Fate::kept);
      }
    }
  }
  return spared;
}

inline std::vector<Index> terms_with(Fate fate, const TermCensus& census, const Lexicon& lexicon) {
  std::vector<Index> terms = census.terms;
  std::erase_if(terms, [&](Index term) { return lexicon.fate(static_cast<StringId>(term)) != fate; });
  return terms;
}

inline std::vector<Index> uninformative_terms(const WordedText& worded, const TermCensus& census) {
  const std::vector<Index> candidates = terms_with(Fate::kept, census, worded.lexicon);
  double tokens = 0;
  for (const Index term : candidates) {
    tokens += static_cast<double>(at(census.tokens, term));
  }
  const std::vector<Index> frequent =
      top_ids(candidates, UninformativeWords::most_words, [&](Index term) { return at(census.documents, term); });
  std::vector<double> shares(frequent.size());
  std::ranges::transform(frequent, shares.begin(),
                         [&](Index term) { return static_cast<double>(at(census.tokens, term)) / tokens; });
  const std::vector<Index> places = positions_in(frequent, std::ssize(census.tokens));

  UninformativeWords finder(shares);
  std::vector<Index> held;
  const auto add = [&](const WordedText::Document& document) {
    held.resize(document.words.size());
    Index length = 0;
    std::size_t size = 0;
    for (const Occurrence& word : document.words) {
      length += worded.lexicon.fate(word.term) == Fate::kept ? 1 : 0;
      size += (held[size] = at(places, word.term)) >= 0 ? 1U : 0U;
    }
    if (length > 0) {
      finder.add(std::span(held).first(size), length);
    }
  };
  worded.for_each(add, 1 + worded.text.store.documents() / UninformativeWords::most_documents);
  return picked(frequent, finder.find());
}

/// Function words are short, and much of any prose. Frequent words that are not so are the subject of the whole text.
inline bool are_function_words(const std::vector<Index>& terms, const TermCensus& census) {
  constexpr double least_share = 0.15;
  constexpr double most_letters = 5;
  double tokens = 0;
  double letters = 0;
  for (std::size_t i = 0; const std::string& word : census.spellings_of(terms)) {
    const auto count = static_cast<double>(at(census.tokens, terms[i++]));
    tokens += count;
    letters += count * static_cast<double>(std::ranges::count_if(word, [](char c) { return !U8_IS_TRAIL(c); }));
  }
  return tokens >= least_share * static_cast<double>(census.all_tokens) && letters <= most_letters * tokens;
}

/// It stands in for the built-in list of a language that has none.
inline void remove_uninformative(const TextOptions& options, WordedText& worded, const TermCensus& census,
                                 const std::vector<StringId>& spared) {
  const std::vector<std::string>& codes = worded.recipe.languages;
  const bool has_list = !codes.empty() && !language_named(codes.front()).stop_list.empty();
  if (has_list || worded.recipe.listed.empty() || options.filter || options.max_share ||
      census.filled_documents < UninformativeWords::least_documents) {
    return;
  }
  const std::vector<Index> terms = uninformative_terms(worded, census);
  for (const Index found : are_function_words(terms, census) ? terms : std::vector<Index>()) {
    if (const auto term = static_cast<StringId>(found); std::ranges::count(spared, term) == 0) {
      worded.lexicon.set_fate(term, Fate::uninformative);
      worded.recipe.uninformative.push_back(worded.lexicon.name(term));
    }
  }
}

/// Gives the fate of each term that the filter drops. Returns the places of the others among those that it was given,
/// which include any that are `spared`.
inline std::vector<Index> apply_filter(const WordFilter& filter, const std::vector<Index>& terms, Index documents,
                                       const TermCensus& census, const std::vector<StringId>& spared,
                                       Lexicon& lexicon) {
  for (const Index term : terms) {
    const Index holders = at(census.documents, term);
    const Fate if_not_common = holders < filter.min_documents ? Fate::too_rare : Fate::over_limit;
    lexicon.set_fate(static_cast<StringId>(term),
                     holders > most_holders(filter, documents) ? Fate::too_common : if_not_common);
  }
  std::vector<Index> kept = words_kept({documents, picked(census.documents, terms)}, {}, filter);
  for (const StringId term : spared) {
    if (const Index place = std::ranges::find(terms, term) - terms.begin();
        place < std::ssize(terms) && !std::ranges::binary_search(kept, place)) {
      kept.insert(std::ranges::lower_bound(kept, place), place);
    }
  }
  for (const Index place : kept) {
    lexicon.set_fate(static_cast<StringId>(at(terms, place)), Fate::kept);
  }
  return kept;
}

}  // namespace kedge::detail
