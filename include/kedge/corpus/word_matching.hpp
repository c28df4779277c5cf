#pragma once

// Which word of one vocabulary is which of another.

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/core/error.hpp"
#include "kedge/core/strings/printable.hpp"
#include "kedge/corpus/vocabulary.hpp"

namespace kedge::detail {

/// For each of the modalities of `from`, its name in `to`, or nothing. Where just one side has the default modality,
/// that stands for the main one of `to`, or for the one of `from` that `to` lacks.
inline std::vector<std::string> counterparts_of(const Vocabulary& from, const Vocabulary& to) {
  const auto lacks = [](const Vocabulary& vocabulary, std::string_view name) {
    return std::ranges::count(vocabulary.modalities(), name) == 0;
  };
  const bool needs_stand_in = lacks(from, default_modality) && !lacks(to, default_modality);
  std::vector<std::string> names = from.modalities();
  std::vector<std::string> unmatched;
  for (std::string& name : names) {
    if (lacks(to, name)) {
      unmatched.push_back(name);
      const std::string stand_in(needs_stand_in ? default_modality : "");
      name = name == default_modality ? to.main_modality() : stand_in;
    }
  }
  require(!needs_stand_in || unmatched.size() < 2, "any of the modalities ", excerpts(unmatched),
          " could be the words that have none; read only one of them (`modalities`)");
  return names;
}

/// Each word's id in `to`, or -1.
inline std::vector<Index> match_words(const Vocabulary& from, const Vocabulary& to) {
  const std::vector<std::string> counterparts = counterparts_of(from, to);
  const ModalityIds modality_of = modality_ids_of(from);
  std::vector<Index> ids(from.spellings().size());
  for (Index w = 0; w < from.size(); ++w) {
    const std::string& modality = at(counterparts, modality_of[w]);
    at(ids, w) = modality.empty() ? -1 : to.find(at(from.spellings(), w), modality).value_or(-1);
  }
  return ids;
}

/// Matches words that have no spelling, by the ids that they had in the input.
inline std::vector<Index> match_input_ids(const Vocabulary& from, Index from_words, const Vocabulary& to,
                                          Index to_words) {
  const Index width = from.input_words().value_or(from_words);
  const Index expected = to.input_words().value_or(to_words);
  require(width == expected, "the documents have ", width, " words (columns), but the model has ", expected,
          "; words are matched by position unless both have a vocabulary");
  std::vector<Index> ids(to_size(from_words));
  for (Index w = 0; w < from_words; ++w) {
    at(ids, w) = to.id_from_input(from.input_id(w)).value_or(-1);
  }
  return ids;
}

/// Each word's id in `to`, or -1: by spelling where both sides have one, and otherwise by position. Nothing if every
/// word keeps its id.
inline std::optional<std::vector<Index>> ids_between(const Vocabulary& from, Index from_words, const Vocabulary& to,
                                                     Index to_words) {
  if (!from.empty() && !to.empty()) {
    return from == to ? std::nullopt : std::optional(match_words(from, to));
  }
  if (from_words == to_words && !(from.input_words() && to.input_words())) {
    return std::nullopt;
  }
  return from_words == 0 ? std::vector<Index>() : match_input_ids(from, from_words, to, to_words);
}

}  // namespace kedge::detail
