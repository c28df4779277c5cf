#pragma once

// The words of a vocabulary that a seed stands for.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/corpus/vocabulary.hpp"

namespace kedge::detail {

/// Whether one of the parts between underscores is `part`, or only starts with it.
inline bool has_part(std::string_view phrase, std::string_view part, bool is_prefix) {
  const std::string padded = '_' + std::string(phrase) + '_';
  return padded.find('_' + std::string(part) + (is_prefix ? "" : "_")) != std::string::npos;
}

/// The phrases that hold the word. They are compared by their stems too, which spellings do not show.
inline std::vector<Index> phrases_holding(const std::string& word, const Vocabulary& vocabulary) {
  const TextRecipe* recipe = recipe_of(vocabulary);
  std::vector<Index> ids;
  if (recipe == nullptr || recipe->phrases.empty()) {
    return ids;
  }
  std::string own_term = word;
  for (const auto& [term, spelling] : recipe->spellings) {
    own_term = spelling == word ? term : own_term;
  }
  for (const auto& [term, spelling] : recipe->spellings) {
    if (const auto id = vocabulary.find(spelling);
        id && (has_part(term, own_term, false) || has_part(spelling, word, false))) {
      ids.push_back(*id);
    }
  }
  return ids;
}

/// A seed is a word, with the phrases that hold it. If it ends in `*`, it is every word that starts so.
inline std::vector<Index> words_of_seed(const std::string& seed, const Vocabulary& vocabulary, Index words) {
  const auto exact = word_spelled(seed, vocabulary, words);
  std::vector<Index> ids;
  if (exact) {
    ids.push_back(*exact);
  }
  if (exact || seed.size() < 2 || !seed.ends_with('*')) {
    std::ranges::copy(phrases_holding(seed, vocabulary), std::back_inserter(ids));
    return ids;
  }
  const std::string_view prefix(seed.data(), seed.size() - 1);
  for (const Index w : words_of_modality(vocabulary, vocabulary.size(), {})) {
    if (has_part(at(vocabulary.spellings(), w), prefix, true)) {
      ids.push_back(w);
    }
  }
  return ids;
}

/// The words of all the seeds, each once.
inline std::vector<Index> words_of_seeds(const std::vector<std::string>& seeds, const Vocabulary& vocabulary,
                                         Index words) {
  std::vector<Index> ids;
  for (const std::string& seed : seeds) {
    for (const Index id : words_of_seed(seed, vocabulary, words)) {
      if (std::ranges::count(ids, id) == 0) {
        ids.push_back(id);
      }
    }
  }
  return ids;
}

/// `words` are those of the `seeds`, and `owner` names the topic or category.
inline void require_seed_found(const std::vector<Index>& words, const std::string& owner,
                               const std::vector<std::string>& seeds, const Vocabulary& vocabulary) {
  require(!words.empty(), "no seed of ", owner, " is among the documents' words: ", excerpts(seeds),
          vocabulary.empty() ? "; the documents have no vocabulary, so their words have only numbers" : "");
}

/// A topic's seeds, in a corpus's word ids.
struct Seeds {
  Index topic;
  std::vector<Index> words;
  double strength;
};

}  // namespace kedge::detail
