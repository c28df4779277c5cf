#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "kedge/corpus/blocks/disk_writer.hpp"
#include "kedge/corpus/corpus_writer.hpp"
#include "kedge/corpus/filter.hpp"
#include "kedge/corpus/spellings.hpp"
#include "kedge/text/collector.hpp"
#include "kedge/text/decode.hpp"

namespace kedge {
namespace detail {

/// Takes a name or label off the front of `line`: up to a tab in a table, else up to a blank and any commas.
inline std::string take_mallet_field(std::string_view& line, bool is_table) {
  const std::size_t end = std::min(line.find_first_of(is_table ? "\t" : " \t"), line.size());
  std::string_view field = line.substr(0, end);
  field = field.substr(0, field.find_last_not_of(" ,") + 1);
  line.remove_prefix(std::min(is_table ? end + 1 : line.find_first_not_of(" \t,", end), line.size()));
  return std::string(field);
}

/// MALLET takes blanks and tabs alike. But three columns with tabs between them are a table, whose labels may be empty
/// or hold blanks. A few of its texts may hold tabs.
inline bool is_three_columns(Scanner scanner) {
  Index lines = 0;
  Index exact = 0;
  for (; scanner.next_filled_line(); ++lines) {
    const std::string_view line = scanner.remainder();
    const auto tabs = std::ranges::count(line, '\t');
    if (tabs < 2 || line[line.find_first_of(" \t")] != '\t') {
      return false;
    }
    exact += tabs == 2 ? 1 : 0;
  }
  return 2 * exact > lines;
}

/// gensim writes a finished bag of words in this format, which must be neither split again nor filtered.
template <Place Where>
CorpusIn<float, Where> read_gensim_mallet(Scanner& scanner, const TextOptions& options, const Where& place) {
  require(options.metadata.empty() && options.where.empty(), scanner.name(), " holds words that gensim has chosen, ",
          "so it takes no metadata (`metadata`, `where`) as it is read; convert it to counts first");
  Spellings words;
  CorpusWriter<float, Where> writer(place);
  do {
    const std::string name(scanner.field("a name"));
    scanner.field("a label");
    while (scanner.has_field()) {
      writer.add(words.id_of(scanner.field("a word")), 1);
    }
    writer.end_document({.name = name});
  } while (scanner.next_filled_line());
  return filter_words(std::move(writer).finish(words.size(), words.vocabulary()), options.filter.value_or(WordFilter{}))
      .corpus;
}

}  // namespace detail

template <Place Where>
CorpusIn<float, Where> read_mallet(const Source& source, const TextOptions& options, const Where& place) {
  const detail::DecodedText text(source, options.encoding, place);
  const bool is_table = detail::is_three_columns(detail::Scanner(text.open()));
  detail::Scanner scanner(text.open());
  TextCollector collector(options, place);
  for (bool is_first = true; scanner.next_filled_line(); is_first = false) {
    std::string_view line = scanner.remainder();

    std::string name = detail::take_mallet_field(line, is_table);
    if (line.empty()) {
      scanner.fail("expected a name, a label and text, separated by tabs or by blanks");
    }
    std::string label = detail::take_mallet_field(line, is_table);
    if (is_first && label == "__unknown__") {
      return detail::read_gensim_mallet(scanner, options, place);
    }
    collector.add_row(line, std::move(name), std::move(label));
  }
  return std::move(collector).finish();
}

}  // namespace kedge
