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

inline std::vector<std::string> split_at_blanks(std::string_view text) {
  std::vector<std::string> words;
  for_each_field(text, [&](std::string_view word) { words.emplace_back(word); });
  return words;
}

}  // namespace kedge::detail
