#pragma once

#include <algorithm>
#include <sstream>
#include <string>

#include "kedge/core/strings/blanks.hpp"
#include "kedge/text/decode.hpp"

namespace kedge {
namespace detail {

/// Blanks, commas and semicolons part the seeds. Words in double quotes are one phrase.
inline std::vector<std::string> seeds_in(std::string line) {
  for (const std::string_view curly : {"\u201c", "\u201d", "\u201e"}) {
    for (std::size_t place = line.find(curly); place != std::string::npos; place = line.find(curly)) {
      std::fill_n(line.begin() + static_cast<Index>(place), curly.size() - 1, ' ');
      line[place + curly.size() - 1] = '"';
    }
  }
  std::ranges::replace_if(line, [](char c) { return c == ',' || c == ';'; }, ' ');
  std::vector<std::string> seeds;
  std::istringstream parts(line);
  bool is_quoted = false;
  for (std::string part; std::getline(parts, part, '"'); is_quoted = !is_quoted) {
    bool joins = false;
    for (std::string& word : split_at_blanks(part)) {
      if (std::exchange(joins, is_quoted)) {
        seeds.back().append("_").append(word);
      } else {
        seeds.push_back(std::move(word));
      }
    }
  }
  return seeds;
}

}  // namespace detail

KEDGE_FUNC std::vector<TopicGuide> read_guides(const Source& source, double seed_strength) {
  const detail::DecodedText text(source, "UTF-8", InMemory{});
  std::vector<TopicGuide> guides;
  for (detail::Scanner scanner(text.open()); scanner.next_filled_line();) {
    std::string line(scanner.rest());
    if (line == "#" || line.starts_with("# ")) {
      continue;
    }
    TopicGuide& guide = guides.emplace_back(TopicGuide{.seed_strength = seed_strength});
    if (const std::size_t colon = line.find(':'); colon != std::string::npos) {
      guide.name = line.substr(0, colon);
      guide.name.erase(guide.name.find_last_not_of(" \t") + 1);
      line.erase(0, colon + 1);
    }
    guide.seeds = detail::seeds_in(std::move(line));
  }
  detail::require(!guides.empty(), source.name(), " holds no guides");
  return guides;
}

KEDGE_FUNC std::vector<Category> read_categories(const Source& source) {
  std::vector<Category> categories;
  for (TopicGuide& guide : read_guides(source)) {
    detail::require(!guide.name.empty(), source.name(), " has a line without a name, ", detail::excerpts(guide.seeds),
                    "; write each as 'name: seed words'");
    categories.push_back({std::move(guide.name), std::move(guide.seeds)});
  }
  return categories;
}

}  // namespace kedge
