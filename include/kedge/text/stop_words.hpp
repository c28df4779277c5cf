#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kedge/core/strings/blanks.hpp"
#include "kedge/corpus/text_summary.hpp"
#include "kedge/text/languages.hpp"

namespace kedge {

/// Returns the built-in stop list for an ISO 639-1 code. It holds function words in their inflected forms: articles,
/// pronouns, prepositions, conjunctions, auxiliaries and the emptiest adverbs. The lists are model-written. Throws if
/// `language` has no list.
inline std::vector<std::string> stop_words_of(std::string_view language) {
  const std::string_view list = detail::language_named(language).stop_list;
  if (list.empty()) {
    detail::fail("there is no stop list for ", detail::excerpt(language), ", only for ",
                 detail::listed(stop_list_languages()));
  }
  return detail::split_at_blanks(list);
}

/// Returns `stop_words_of("en")`.
inline std::vector<std::string> english_stop_words() { return stop_words_of("en"); }
/// Returns `stop_words_of("ru")`.
inline std::vector<std::string> russian_stop_words() { return stop_words_of("ru"); }

/// Among `TextSettings::stop_words`, this entry stands for the built-in list of the text's language.
inline constexpr std::string_view built_in_stop_list = "<the built-in list>";

/// Returns a list that holds only `built_in_stop_list`. Append your words to it to extend the built-in list.
inline std::vector<std::string> default_stop_words() { return {std::string(built_in_stop_list)}; }

}  // namespace kedge
