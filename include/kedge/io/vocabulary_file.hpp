#pragma once

#include <string>
#include <utility>
#include <vector>

#include "kedge/corpus/vocabulary.hpp"
#include "kedge/io/scanner.hpp"
#include "kedge/io/source.hpp"

namespace kedge {

/// Reads one word a line, without the blanks around it. A blank line before the last word is an error, since
/// skipping it or counting it would give the later words different ids.
inline Vocabulary read_vocabulary(const Source& source) {
  detail::Scanner scanner(source.stream(), source.name());
  std::vector<std::string> words;
  while (scanner.next_filled_line()) {
    detail::require(scanner.line() == std::ssize(words) + 1, scanner.name(), ':', words.size() + 1,
                    ": the line is blank, but each line up to the last word must hold one word");
    words.emplace_back(scanner.rest());
  }
  detail::require(!words.empty(), scanner.name(), " holds no words");
  return Vocabulary(std::move(words));
}

}  // namespace kedge
