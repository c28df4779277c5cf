#pragma once

// JSON Lines in, a corpus out. Needs ICU and nlohmann-json: link kedge::tables.

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "kedge/text/collector.hpp"
#include "kedge/text/decode.hpp"
#include "kedge/text/table_options.hpp"
#include "kedge/text/tables/json_reader.hpp"

namespace kedge {
namespace detail {

/// The text fields, then the name and the label if they are asked for.
inline std::vector<std::string> json_paths(const TableOptions& table) {
  require(table.has_header, "has_header (--no-header) cannot apply to JSON Lines, whose fields have names");
  require(!table.quotes, "quotes (--quotes) cannot apply to JSON Lines");
  require_at_least("skip_rows (--skip-rows)", table.skip_rows, 0);
  std::vector<std::string> paths = table.text_columns;
  for (const std::string& path : {table.name_column, table.label_column}) {
    if (!path.empty()) {
      paths.push_back(path);
    }
  }
  return paths;
}

/// The fields that can be metadata: those of the first object, and any that the text is in.
inline std::vector<std::string> json_columns(std::vector<std::string> paths, const TableOptions& table,
                                             const TextOptions& options) {
  for (const std::string& path : table.text_columns) {
    if (std::ranges::count(paths, path) == 0) {
      paths.push_back(path);
    }
  }
  return table.keep_columns || !options.where.empty() ? paths : std::vector<std::string>();
}

inline void check_json_field(const JsonLinesReader& lines, const JsonField& field, bool is_text) {
  if (field.is_repeated) {
    lines.fail("two fields are named ", excerpt(field.path));
  }
  if (field.kind == JsonField::Kind::nested) {
    lines.fail("the field ", excerpt(field.path), " holds an object; name a field within it by its dotted path");
  }
  if (field.kind == JsonField::Kind::list && !is_text) {
    lines.fail("the field ", excerpt(field.path), " is an array, but a name or label is one value, such as ",
               excerpt(field.path + ".0"));
  }
}

/// How often the lines have a field.
struct JsonTally {
  bool is_seen = false;
  Index values = 0;
};

inline void report_json_fields(const JsonLinesReader& lines, std::span<const JsonTally> tallies,
                               const std::string& file, const TextOptions& options) {
  for (std::size_t i = 0; i < tallies.size(); ++i) {
    const std::string field = excerpt(lines.fields()[i].path);
    if (!tallies[i].is_seen) {
      throw ColumnError(
          concat("there is no field ", field, " in ", file, "; its first line has ", excerpts(lines.first_paths())));
    }
    if (tallies[i].values < lines.objects()) {
      note(options, "lines whose ", field,
           " is null or absent, and is read as empty: ", lines.objects() - tallies[i].values);
    }
  }
  if (lines.mended_lines() > 0) {
    note(options, "lines with a lone surrogate, read as U+FFFD, or a NaN, read as null: ", lines.mended_lines());
  }
}

}  // namespace detail

/// Reads raw text from JSON Lines, where each line is one object and one document. A column is a field's dotted path,
/// such as `messages.0.text`. Include `kedge/text/json_lines.hpp`, and link `kedge::tables`.
///
/// @include read_json_lines.cpp
template <Place Where = InMemory>
CorpusIn<float, Where> read_json_lines(const Source& source, const TableOptions& table, const TextOptions& options = {},
                                       const Where& place = {}) {
  const std::vector<std::string> paths = detail::json_paths(table);
  const std::size_t texts = table.text_columns.size();
  detail::JsonLinesReader lines(detail::decoding(source, options.encoding), paths, table.skip_rows);
  detail::require(lines.next(), source.name(), " has no lines of JSON",
                  table.skip_rows > 0 ? " after those of skip_rows (--skip-rows)" : "");
  if (texts == 0) {
    throw ColumnError(detail::concat("give --text-column for ", source.name(), "; its first line has ",
                                     detail::excerpts(lines.first_paths())));
  }
  std::vector<detail::JsonTally> tallies(paths.size());
  TextCollector collector(options, place);
  const std::vector<std::string> columns = detail::json_columns(lines.first_paths(), table, options);
  std::vector<std::size_t> text_columns;
  text_columns.reserve(table.text_columns.size());
  for (const std::string& path : table.text_columns) {
    text_columns.push_back(detail::to_size(std::ranges::find(columns, path) - columns.begin()));
  }
  collector.name_columns(columns, detail::kept_columns(table, options.keep_texts, columns.size(), text_columns));
  std::vector<std::string> all_paths = paths;
  all_paths.insert(all_paths.end(), columns.begin(), columns.end());
  lines.ask_for(all_paths);
  std::string document;
  do {
    const std::vector<detail::JsonField>& fields = lines.fields();
    document.clear();
    for (std::size_t i = 0; i < paths.size(); ++i) {
      detail::check_json_field(lines, fields[i], i < texts);
      tallies[i].is_seen = tallies[i].is_seen || fields[i].kind != detail::JsonField::Kind::absent;
      tallies[i].values += fields[i].has_value() ? 1 : 0;
      if (i < texts) {
        document.append(i > 0 ? "\n" : "").append(fields[i].text);
      }
    }
    // JSON can spell a zero byte, which no other text has.
    for (std::size_t at = document.find('\0'); at != std::string::npos; at = document.find('\0', at)) {
      document[at] = ' ';
    }
    collector.add_row(
        document, table.name_column.empty() ? "" : fields[texts].text,
        table.label_column.empty() ? "" : fields[paths.size() - 1].text,
        [&](Index column) -> std::string_view { return fields[paths.size() + detail::to_size(column)].text; });
  } while (lines.next());
  detail::report_json_fields(lines, tallies, source.name(), options);
  return std::move(collector).finish();
}

}  // namespace kedge
