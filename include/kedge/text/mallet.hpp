#pragma once

// Needs ICU: link kedge::text.

#include <sstream>
#include <string>
#include <string_view>
#include <utility>

#include "kedge/io/scanner.hpp"
#include "kedge/text/collector.hpp"
#include "kedge/text/decode.hpp"

namespace kedge {
namespace detail {

/// Takes a name or label off the front of `line`: up to a tab if the file has them, else up to a blank and any commas.
inline std::string take_mallet_field(std::string_view& line, bool has_tabs) {
  const std::size_t end = std::min(line.find_first_of(has_tabs ? "\t" : " \t"), line.size());
  std::string_view field = line.substr(0, end);
  field = field.substr(0, field.find_last_not_of(" ,") + 1);
  line.remove_prefix(std::min(has_tabs ? end + 1 : line.find_first_not_of(" \t,", end), line.size()));
  return std::string(field);
}

/// Leaves `text` at its start again.
inline bool has_tab_in_every_line(std::istream& text, const std::string& name) {
  bool has_tabs = true;
  for (Scanner scanner(text, name); has_tabs && scanner.next_filled_line();) {
    has_tabs = scanner.remainder().find('\t') != std::string_view::npos;
  }
  text.clear();
  text.seekg(0);
  return has_tabs;
}

/// gensim writes a finished bag of words in this format, which must be neither split again nor filtered.
inline Corpus<> read_gensim_mallet(Scanner& scanner, const TextOptions& options) {
  Spellings words;
  CountsBuilder<float> counts(most_ids);
  DocumentInfo info;
  do {
    info.names.emplace_back(scanner.field("a name"));
    scanner.field("a label");
    while (scanner.has_field()) {
      counts.add(words.id_of(scanner.field("a word")), 1);
    }
    counts.end_document();
  } while (scanner.next_filled_line());
  const Corpus<> all(std::move(counts).finish(words.size()), Vocabulary(words.words()), std::move(info));
  return filter_words(all, options.filter.value_or(WordFilter{})).corpus;
}

}  // namespace detail

/// Reads MALLET's lines, "name label text". The text is treated as by `read_text`, except in a file that gensim wrote,
/// with the label __unknown__, whose words are taken as they are.
inline Corpus<> read_mallet(const Source& source, const TextOptions& options = {}) {
  std::istringstream text(detail::decode(source, options.encoding));
  const bool has_tabs = detail::has_tab_in_every_line(text, source.name());
  detail::Scanner scanner(text, source.name());
  TextCollector collector(options);
  for (bool is_first = true; scanner.next_filled_line(); is_first = false) {
    std::string_view line = scanner.remainder();

    std::string name = detail::take_mallet_field(line, has_tabs);
    if (line.empty() ||
        (has_tabs && line.find('\t') == std::string_view::npos && line.find(' ') != std::string_view::npos)) {
      scanner.fail("expected a name, a label and text, separated by tabs or by blanks");
    }
    std::string label = detail::take_mallet_field(line, has_tabs);
    if (is_first && label == "__unknown__") {
      return detail::read_gensim_mallet(scanner, options);
    }
    collector.add(line, std::move(name), std::move(label));
  }
  return std::move(collector).finish();
}

}  // namespace kedge
