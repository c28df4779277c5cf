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
  require(table.has_header, "`has_header = false` cannot apply to JSON Lines, whose fields have names");
  require(!table.quotes, "`quotes` cannot apply to JSON Lines");
  require_at_least("`skip_rows`", table.skip_rows, 0);
  std::vector<std::string> paths = table.text_columns;
  for (const std::string& path : {table.name_column, table.label_column}) {
    if (!path.empty()) {
      paths.push_back(path);
    }
  }
  return paths;
}

/// The fields so far, as the columns of a table.
inline TableShape json_shape(const JsonFields& fields, const TableOptions& table, const TextOptions& options) {
  std::vector<std::size_t> text_columns;
  text_columns.reserve(table.text_columns.size());
  for (const std::string& path : table.text_columns) {
    text_columns.push_back(to_size(std::ranges::find(fields.paths(), path) - fields.paths().begin()));
  }
  TableShape shape = shape_of(table, options, fields.paths(), text_columns, unicode_cells());
  shape.may_widen = table.keep_columns;
  return shape;
}

inline std::string list_fields(const JsonFields& fields) {
  return excerpts(std::span(fields.paths()).first(std::min<std::size_t>(fields.paths().size(), 200)));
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

/// `values` has, for each of the `paths`, the lines that have a value there.
inline void report_json_fields(const JsonLinesReader& lines, const std::vector<std::string>& paths,
                               const std::vector<Index>& values, const std::string& file, const TextOptions& options) {
  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (!lines.fields().field(paths[i]).was_met) {
      throw ColumnError(concat("there is no field ", excerpt(paths[i]), " in ", file, "; its lines have ",
                               list_fields(lines.fields())));
    }
    if (values[i] < lines.objects()) {
      note(options, "lines whose ", excerpt(paths[i]),
           " is null or absent, and is read as empty: ", lines.objects() - values[i]);
    }
  }
  if (lines.mended_lines() > 0) {
    note(options,
         "lines with a lone surrogate, read as U+FFFD, or a NaN or Infinity, read as null: ", lines.mended_lines());
  }
  if (lines.fields().has_too_many()) {
    note(options, "only the first ", JsonFields::most_fields, " different fields of ", file, " can be metadata");
  }
}

}  // namespace detail

/// Reads raw text from JSON Lines, where each line is one object and one document. A column is a field's dotted path,
/// such as `messages.0.text`. Include `kedge/text/json_lines.hpp`, and link `kedge::tables`.
///
/// A key that holds a dot comes before a path with the same spelling.
///
/// @include read_json_lines.cpp
template <Place Where = InMemory>
CorpusIn<float, Where> read_json_lines(const Source& source, const TableOptions& table, const TextOptions& options = {},
                                       const Where& place = {}) {
  const std::vector<std::string> paths = detail::json_paths(table);
  const std::size_t texts = table.text_columns.size();
  detail::JsonLinesReader lines(detail::decoding(source, options.encoding), paths, table.skip_rows);
  detail::require(lines.next(), source.name(), " has no lines of JSON",
                  table.skip_rows > 0 ? " after those of `skip_rows`" : "");
  if (texts == 0) {
    throw ColumnError(detail::concat("give `text_columns` for ", source.name(), "; its first line has ",
                                     detail::list_fields(lines.fields())));
  }
  std::vector<Index> values(paths.size());
  TextCollector collector(options, place);
  const detail::JsonFields& fields = lines.fields();
  std::size_t columns = std::string::npos;
  std::string document;
  do {
    if (std::exchange(columns, fields.paths().size()) != fields.paths().size()) {
      collector.describe(detail::json_shape(fields, table, options));
    }
    document.clear();
    for (std::size_t i = 0; i < paths.size(); ++i) {
      const detail::JsonField& field = fields.field(paths[i]);
      detail::check_json_field(lines, field, i < texts);
      values[i] += field.has_value() ? 1 : 0;
      if (i < texts) {
        document.append(i > 0 ? "\n" : "").append(field.text);
      }
    }
    // JSON can spell a zero byte, which no other text has.
    for (std::size_t at = document.find('\0'); at != std::string::npos; at = document.find('\0', at)) {
      document[at] = ' ';
    }
    const auto text_at = [&](const std::string& path) { return path.empty() ? "" : fields.field(path).text; };
    collector.add_row(
        document, text_at(table.name_column), text_at(table.label_column),
        [&](Index column) -> std::string_view { return fields.field_met(detail::to_size(column)).text; }, lines.line());
  } while (lines.next());
  detail::report_json_fields(lines, paths, values, source.name(), options);
  return std::move(collector).finish();
}

}  // namespace kedge
