#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace kedge::detail {

inline constexpr std::string_view blanks = " \t";

/// What stands between the runs of blanks.
inline std::vector<std::string> split_at_blanks(std::string_view text) {
  std::vector<std::string> words;
  for (std::size_t begin = text.find_first_not_of(blanks); begin < text.size();) {
    const std::size_t end = std::min(text.find_first_of(blanks, begin), text.size());
    words.emplace_back(text.substr(begin, end - begin));
    begin = text.find_first_not_of(blanks, end);
  }
  return words;
}

}  // namespace kedge::detail
