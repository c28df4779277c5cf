#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "kedge/corpus/vocabulary.hpp"
#include "kedge/io/scanner.hpp"
#include "kedge/io/sink.hpp"
#include "kedge/io/source.hpp"

namespace kedge {
namespace detail {

inline std::optional<Index> as_id(std::string_view text) {
  Index id = 0;
  const auto result = std::from_chars(text.data(), text.data() + text.size(), id);
  return result.ec == std::errc{} && result.ptr == text.data() + text.size() && id >= 0 ? std::optional(id)
                                                                                        : std::nullopt;
}

/// The words in id order, if the lines are a gensim dictionary: "id word frequency" for each id from 0 in any order,
/// perhaps after a line with the number of documents.
inline std::optional<std::vector<std::string>> as_dictionary(std::span<const std::string> lines) {
  if (as_id(lines.front())) {
    lines = lines.subspan(1);
  }
  std::vector<std::string> words(lines.size());
  for (const std::string_view line : lines) {
    constexpr std::string_view blanks = " \t";
    const std::size_t id_end = line.find_first_of(blanks);
    const std::size_t word_begin = line.find_first_not_of(blanks, id_end);
    const std::size_t last_blank = line.find_last_of(blanks);
    if (word_begin >= last_blank || !as_id(line.substr(last_blank + 1))) {
      return std::nullopt;
    }
    const Index id = as_id(line.substr(0, id_end)).value_or(std::ssize(words));
    if (id >= std::ssize(words) || !at(words, id).empty()) {
      return std::nullopt;
    }
    at(words, id) = line.substr(word_begin, line.find_last_not_of(blanks, last_blank) + 1 - word_begin);
  }
  return words.empty() ? std::nullopt : std::optional(std::move(words));
}

}  // namespace detail

/// Reads one word a line, without the blanks around it, or a gensim dictionary saved as text. A blank line before the
/// last word is an error, since skipping it or counting it would give the later words different ids.
inline Vocabulary read_vocabulary(const Source& source) {
  detail::Scanner scanner(source.stream(), source.name());
  std::vector<std::string> lines;
  while (scanner.next_filled_line()) {
    detail::require(scanner.line() == std::ssize(lines) + 1, scanner.name(), ':', lines.size() + 1,
                    ": the line is blank, but each line up to the last word must hold one word");
    lines.emplace_back(scanner.rest());
  }
  detail::require(!lines.empty(), scanner.name(), " holds no words");
  auto dictionary = detail::as_dictionary(lines);
  return Vocabulary(dictionary ? std::move(*dictionary) : std::move(lines));
}

/// Writes one word a line. Throws on a word that would not read back: empty, with a line break, or with blanks around.
inline void write_vocabulary(const Sink& sink, const Vocabulary& vocabulary) {
  for (const std::string& word : vocabulary.words()) {
    const bool is_trimmed = word.find_first_not_of(" \t") == 0 && word.find_last_not_of(" \t") == word.size() - 1;
    detail::require(is_trimmed && word.find_first_of("\r\n") == std::string::npos, "the word ", detail::excerpt(word),
                    " cannot be written as a line of its own");
  }
  sink.write([&](std::ostream& out) {
    for (const std::string& word : vocabulary.words()) {
      out << word << '\n';
    }
  });
}

}  // namespace kedge
