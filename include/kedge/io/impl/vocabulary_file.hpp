#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "kedge/core/strings/blanks.hpp"
#include "kedge/io/scanner.hpp"

namespace kedge {
namespace detail {

KEDGE_FUNC std::optional<Index> as_id(std::string_view text) {
  const auto id = number_in<Index>(text);
  return id >= 0 ? id : std::nullopt;
}

/// The words in id order, if the lines are a gensim dictionary: "id word frequency" for each id from 0 in any order,
/// perhaps after a line with the number of documents.
inline std::optional<std::vector<std::string>> as_dictionary(std::span<const std::string> lines) {
  if (as_id(lines.front())) {
    lines = lines.subspan(1);
  }
  std::vector<std::string> words(lines.size());
  for (const std::string_view line : lines) {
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

/// Lines "word" or "word modality".
inline Vocabulary with_modality_column(const std::string& file, std::vector<std::string> lines) {
  std::vector<std::string> modalities(lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const bool has_tab = lines[i].find('\t') != std::string::npos;
    if (const std::size_t gap = lines[i].find_last_of(has_tab ? '\t' : ' '); gap != std::string::npos) {
      modalities[i] = lines[i].substr(lines[i].find_first_not_of(' ', gap + 1));
      lines[i].erase(lines[i].find_last_not_of(" \t", gap) + 1);
      require(has_tab || lines[i].find(' ') == std::string::npos, file, ':', i + 1,
              ": expected a word and a modality; a word with blanks needs a tab before its modality");
    }
  }
  return Vocabulary(std::move(lines), modalities);
}

}  // namespace detail

KEDGE_FUNC Vocabulary read_vocabulary(const Source& source, const VocabularyOptions& options) {
  detail::Scanner scanner(source);
  std::vector<std::string> lines;
  while (scanner.next_filled_line()) {
    detail::require(scanner.line() == std::ssize(lines) + 1, scanner.name(), ':', lines.size() + 1,
                    ": the line is blank, but each line up to the last word must hold one word");
    lines.emplace_back(scanner.rest());
  }
  detail::require(!lines.empty(), scanner.name(), " holds no words");
  if (options.modality_column) {
    return detail::with_modality_column(scanner.name(), std::move(lines));
  }
  auto dictionary = detail::as_dictionary(lines);
  return Vocabulary(dictionary ? std::move(*dictionary) : std::move(lines));
}

KEDGE_FUNC std::optional<std::filesystem::path> vocabulary_path_beside(const std::filesystem::path& counts) {
  for (std::filesystem::path path :
       {counts, counts.extension() == ".gz" ? counts.parent_path() / counts.stem() : counts}) {
    path += ".vocab";
    if (std::error_code missing; std::filesystem::is_regular_file(path, missing)) {
      return path;
    }
  }
  return std::nullopt;
}

KEDGE_FUNC Vocabulary read_vocabulary_beside(const std::filesystem::path& counts) {
  const std::optional<std::filesystem::path> path = vocabulary_path_beside(counts);
  const Vocabulary lines = path ? read_vocabulary(*path) : Vocabulary();
  const std::span<const std::string> words = lines.spellings();
  if (Index id = 0; std::ranges::all_of(words, [&](const std::string& word) { return detail::as_id(word) == id++; })) {
    return {};
  }
  const bool has_modalities =
      std::ranges::all_of(words, [](const std::string& word) { return word.find('\t') != std::string::npos; });
  return has_modalities ? detail::with_modality_column(path.value_or("").string(), {words.begin(), words.end()})
                        : lines;
}

KEDGE_FUNC void write_vocabulary(const Sink& sink, const Vocabulary& vocabulary) {
  for (const std::string& word : vocabulary.spellings()) {
    const bool is_trimmed = word.find_first_not_of(" \t") == 0 && word.find_last_not_of(" \t") == word.size() - 1;
    detail::require(is_trimmed && word.find_first_of("\r\n") == std::string::npos, "the word ", detail::excerpt(word),
                    " cannot be written as a line of its own");
  }
  sink.write([&](std::ostream& out) {
    const bool has_modalities = vocabulary.modalities().size() > 1;
    for (Index w = 0; w < vocabulary.size(); ++w) {
      out << vocabulary.label(w) << (has_modalities ? '\t' + vocabulary.modality(w) : "") << '\n';
    }
  });
}

}  // namespace kedge
