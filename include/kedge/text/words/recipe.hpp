#pragma once

// The part of a recipe that must be known before any form has a term: the languages and their lists.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/text/splitting/intake_worker.hpp"
#include "kedge/text/words/recognition.hpp"

namespace kedge::detail {

/// A bit for each language of a recipe.
using LanguageSet = std::uint32_t;
inline constexpr LanguageSet every_language = ~LanguageSet{0};

/// The stop words of any text that has these languages. Any text quotes English, but English function words are
/// subjects in other Latin languages, so those get only the surest. The same does not happen between scripts.
inline std::string list_for_any_of(const std::vector<std::string>& codes) {
  constexpr UChar32 greek = 0x370;
  bool has_latin = false;
  bool has_cyrillic = false;
  for (const std::string& code : codes) {
    std::string_view list = language_named(code).stop_list;
    const UChar32 letter = list.empty() ? 'a' : take_character(list);
    has_latin = has_latin || letter < greek;
    has_cyrillic = has_cyrillic || list.empty() || ublock_getCode(letter) == UBLOCK_CYRILLIC;
  }
  return concat(stop_lists::surest_english, has_latin ? "" : stop_lists::english, ' ',
                has_cyrillic ? "" : stop_lists::russian);
}

inline void add_stop_lists(TextRecipe& recipe) {
  const TextSettings lower_case;
  Folding folding(lower_case, recipe.languages);
  StringTable keys;
  std::vector<LanguageSet> holders;
  const auto add = [&](std::string_view list, LanguageSet holder) {
    for_each_field(list, [&](std::string_view word) {
      const StringId key = keys.id_of(folding.key(word));
      holders.resize(to_size(keys.size()));
      at(holders, key) |= holder;
    });
  };
  add(list_for_any_of(recipe.languages), every_language);
  for (LanguageSet bit = 1; const std::string& code : recipe.languages) {
    add(language_named(code).stop_list, std::exchange(bit, 2 * bit));
  }
  for (const std::string& word : recipe.kept_words) {
    if (const StringId key = keys.find(folding.key(folding.spelling(word))); key != no_string) {
      at(holders, key) = 0;
    }
  }
  for (StringId key = 0; key < keys.size(); ++key) {
    if (at(holders, key) != 0) {
      recipe.listed.emplace_back(keys[key]);
      recipe.listed_by.push_back(at(holders, key));
    }
  }
}

inline TextRecipe begin_recipe(const TextOptions& options, const SplitText& text) {
  const TextSettings& settings = options.settings;
  if (settings.recipe) {
    return *settings.recipe;
  }
  const WordFilter filter = filter_of(options, 0);
  const auto if_given = [&]<class T>(const std::optional<T>& own, T limit) {
    return own || options.filter ? std::optional(limit) : std::nullopt;
  };
  TextRecipe recipe{.parses_html = parses_html(options),
                    .keeps_acronyms = true,
                    .stems_with_cedillas = true,
                    .kept_words = options.kept_words,
                    .min_documents = if_given(options.min_documents, filter.min_documents),
                    .max_share = if_given(options.max_share, filter.max_share),
                    .max_words = if_given(options.max_words, filter.max_words),
                    .passage_words = options.passage_words,
                    .drops_duplicates = options.drop_duplicates};
  recipe.languages =
      settings.language.empty() ? LanguageRecognition(text.forms, text.counts).run() : std::vector{settings.language};
  if (std::ranges::count(settings.stop_words, built_in_stop_list) > 0) {
    recipe.stand_ins = default_stop_words();
    add_stop_lists(recipe);
    if (!settings.language.empty() && language_named(settings.language).stop_list.empty()) {
      note(options, "there is no stop list for ", excerpt(settings.language), ", only for ",
           listed(stop_list_languages()), "; give your own (`stop_words`)");
    }
  }
  return recipe;
}

}  // namespace kedge::detail
