#pragma once

// The part of a recipe that must be known before any form has a term: the languages and their lists.

#include <algorithm>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "kedge/text/splitting/intake_worker.hpp"
#include "kedge/text/words/recognition.hpp"

namespace kedge::detail {

/// The built-in lists for a text in these languages. Any text quotes English, but English function words are subjects
/// in other Latin languages, so those get only the surest. The same does not happen between scripts.
inline std::string lists_for(const std::vector<std::string>& codes) {
  constexpr std::string_view surest_english =
      "the and of to with that this from you your have which were they for is it";
  constexpr UChar32 greek = 0x370;
  std::string all(surest_english);
  bool has_latin = false;
  bool has_cyrillic = false;
  for (const std::string& code : codes) {
    std::string_view list = language_named(code).stop_list;
    all.append(" ").append(list);
    const UChar32 letter = list.empty() ? 'a' : take_character(list);
    has_latin = has_latin || letter < greek;
    has_cyrillic = has_cyrillic || list.empty() || ublock_getCode(letter) == UBLOCK_CYRILLIC;
  }
  all.append(" ").append(has_latin ? "" : stop_lists::english);
  all.append(" ").append(has_cyrillic ? "" : stop_lists::russian);
  return all;
}

inline bool holds_all(const std::vector<std::string>& words, const std::vector<std::string>& wanted) {
  const std::unordered_set<std::string_view> held(words.begin(), words.end());
  return std::ranges::all_of(wanted, [&](const std::string& word) { return held.contains(word); });
}

inline TextRecipe begin_recipe(const TextOptions& options, const SplitText& text) {
  const TextSettings& settings = options.settings;
  if (settings.recipe) {
    return *settings.recipe;
  }
  TextRecipe recipe{.parses_html = text.parses_html};
  if (settings.splitting == Splitting::release_1_0) {
    return recipe;
  }
  recipe.languages =
      settings.language.empty() ? LanguageRecognition(text.forms, text.counts).run() : std::vector{settings.language};
  if (std::vector<std::string> usual = default_stop_words(); holds_all(settings.stop_words, usual)) {
    recipe.stand_ins = std::move(usual);
    const TextSettings lower_case;
    Folding folding(lower_case, recipe.languages);
    for_each_field(lists_for(recipe.languages),
                   [&](std::string_view word) { recipe.listed.emplace_back(folding.key(word)); });
    for (const std::string& word : options.kept_words) {
      std::erase(recipe.listed, folding.key(folding.spelling(word)));
    }
    if (!settings.language.empty() && language_named(settings.language).stop_list.empty()) {
      note(options, "there is no stop list for ", excerpt(settings.language), ", only for ",
           listed(stop_list_languages()), "; give your own (--stop-words)");
    }
  }
  return recipe;
}

}  // namespace kedge::detail
