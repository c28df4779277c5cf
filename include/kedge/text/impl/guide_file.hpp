#pragma once

#include <algorithm>
#include <string>

#include "kedge/core/strings/blanks.hpp"
#include "kedge/text/decode.hpp"

namespace kedge {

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
    std::ranges::replace(line, ',', ' ');
    guide.seeds = detail::split_at_blanks(line);
  }
  detail::require(!guides.empty(), source.name(), " holds no guides");
  return guides;
}

KEDGE_FUNC std::vector<Category> read_categories(const Source& source) {
  std::vector<Category> categories;
  for (TopicGuide& guide : read_guides(source)) {
    categories.push_back({std::move(guide.name), std::move(guide.seeds)});
  }
  return categories;
}

}  // namespace kedge
