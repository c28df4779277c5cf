#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kedge::detail {

inline constexpr std::string_view blanks = " \t";

/// Calls `visit` with what stands between the runs of blanks.
template <class Visit>
void for_each_field(std::string_view text, const Visit& visit) {
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = ++end) {
    for (; end < text.size() && text[end] != ' ' && text[end] != '\t'; ++end) {
    }
    if (end > begin) {
      visit(text.substr(begin, end - begin));
    }
  }
}

/// `list` has a blank between its words, and at both ends.
inline bool is_among(std::string_view list, std::string_view word) {
  std::size_t at = list.find(word, 1);
  while (at != std::string_view::npos && (list[at - 1] != ' ' || list.substr(at + word.size(), 1) != " ")) {
    at = list.find(word, at + 1);
  }
  return at != std::string_view::npos;
}

inline std::vector<std::string> split_at_blanks(std::string_view text) {
  std::vector<std::string> words;
  for_each_field(text, [&](std::string_view word) { words.emplace_back(word); });
  return words;
}

}  // namespace kedge::detail
