#pragma once

#include <algorithm>
#include <sstream>
#include <string_view>

#include "kedge/text/decode.hpp"

namespace kedge {
namespace detail {

inline std::vector<std::string> stop_entries_in(std::string_view line) {
  constexpr std::string_view separators = " \t,;[]";
  std::vector<std::string> entries;
  for (std::size_t begin = line.find_first_not_of(separators);
       begin < line.size() && line[begin] != '#' && line[begin] != '|';) {
    const std::size_t closing = line[begin] == '"' ? line.find('"', begin + 1) : std::string_view::npos;
    const bool is_quoted = closing != std::string_view::npos;
    const std::size_t end = is_quoted ? closing : std::min(line.find_first_of(" \t,;[]|", begin), line.size());
    begin += is_quoted ? 1 : 0;
    entries.emplace_back(line.substr(begin, end - begin));
    begin = line.find_first_not_of(separators, end + 1);
  }
  return entries;
}

}  // namespace detail

KEDGE_FUNC std::vector<std::string> read_stop_words(const Source& source, const std::string& encoding) {
  std::istringstream lines(detail::decode(source, encoding));
  detail::Scanner scanner(Source(lines, source.name()));
  std::vector<std::string> words;
  bool has_row_names = false;
  while (scanner.next_filled_line()) {
    const std::vector<std::string> entries = detail::stop_entries_in(scanner.rest());
    if (scanner.line() == 1 && entries.size() > 1 && entries.front().empty()) {
      has_row_names = true;
    } else if (has_row_names && entries.size() > 1) {
      words.push_back(entries[1]);
    } else {
      words.insert(words.end(), entries.begin(), entries.end());
    }
  }
  std::erase(words, "");
  return words;
}

}  // namespace kedge
