#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kedge {

/// Returns the ISO 639-1 codes of the languages that have a built-in stop list.
std::vector<std::string> stop_list_languages();

/// Returns the built-in stop list for an ISO 639-1 code. It holds function words in their inflected forms: articles,
/// pronouns, prepositions, conjunctions, auxiliaries and the emptiest adverbs. The lists are model-written. Throws if
/// `language` has no list.
std::vector<std::string> stop_words_of(std::string_view language);

/// Returns `stop_words_of("en")`.
std::vector<std::string> english_stop_words();

/// Returns `stop_words_of("ru")`.
std::vector<std::string> russian_stop_words();

/// Among `TextSettings::stop_words`, this entry stands for the built-in list of the text's language.
inline constexpr std::string_view built_in_stop_list = "<the built-in list>";

/// Returns a list that holds only `built_in_stop_list`. Append your words to it to extend the built-in list.
std::vector<std::string> default_stop_words();

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/text/impl/stop_words.hpp"
#endif
