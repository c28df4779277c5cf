#pragma once

#include <algorithm>

#include "kedge/core/error.hpp"
#include "kedge/core/strings/blanks.hpp"
#include "kedge/core/strings/printable.hpp"
#include "kedge/corpus/text_summary.hpp"
#include "kedge/text/languages.hpp"

namespace kedge {

KEDGE_FUNC std::vector<std::string> stop_list_languages() {
  std::vector<std::string> codes(detail::known_languages.size());
  std::ranges::transform(detail::known_languages, codes.begin(), &detail::Language::code);
  std::ranges::sort(codes);
  return codes;
}

KEDGE_FUNC std::vector<std::string> stop_words_of(std::string_view language) {
  const std::string_view list = detail::language_named(language).stop_list;
  if (list.empty()) {
    detail::fail("there is no stop list for ", detail::excerpt(language), ", only for ",
                 detail::listed(stop_list_languages()));
  }
  return detail::split_at_blanks(list);
}

KEDGE_FUNC std::vector<std::string> english_stop_words() { return stop_words_of("en"); }

KEDGE_FUNC std::vector<std::string> russian_stop_words() { return stop_words_of("ru"); }

KEDGE_FUNC std::vector<std::string> default_stop_words() { return {std::string(built_in_stop_list)}; }

}  // namespace kedge
