#pragma once

#include <algorithm>
#include <string_view>

#include "kedge/text/splitting/characters.hpp"

namespace kedge::detail {

/// In bytes, with its semicolon.
inline constexpr std::size_t longest_entity = 32;

/// Whether a text has what could be a tag or an entity, and so is worth parsing.
inline bool may_have_markup(std::string_view text) {
  for (std::size_t at = text.find('<'); at < text.size() - 1 && !text.empty(); at = text.find('<', at + 1)) {
    if (const char c = text[at + 1]; is_ascii_letter(c) || c == '/' || c == '!' || c == '?') {
      if (text.find('>', at) != std::string_view::npos) {
        return true;
      }
      break;
    }
  }
  for (std::size_t at = text.find('&'); at != std::string_view::npos; at = text.find('&', at + 1)) {
    const std::string_view name = text.substr(at + 1, longest_entity);
    const std::string_view::iterator end =
        std::ranges::find_if(name, [](char c) { return !is_ascii_alphanumeric(c) && c != '#'; });
    if (end - name.begin() > 1 && end != name.end() && *end == ';') {
      return true;
    }
  }
  return false;
}

}  // namespace kedge::detail
