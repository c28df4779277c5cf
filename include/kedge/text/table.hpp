#pragma once

// CSV and TSV in, a corpus out. Needs ICU and libcsv: link kedge::tables.

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "kedge/text/collector.hpp"
#include "kedge/text/decode.hpp"
#include "kedge/text/table_options.hpp"
#include "kedge/text/tables/reader.hpp"

namespace kedge {

/// Reads raw text from a CSV or TSV table, where each row is one document. The separator is a comma, a semicolon, a tab
/// or `|`. Rows above the header and empty rows are passed over, with a note. Include `kedge/text/table.hpp`, and link
/// `kedge::tables`.
///
/// R writes no heading over its row names, so a first cell is passed over if every row is one cell wider than the
/// header. If the last cells are then all empty, they are taken for a spare separator where that gives the text columns
/// over twice the words. Otherwise the table is refused.
///
/// @include read_table.cpp
template <Place Where = InMemory>
CorpusIn<float, Where> read_table(const Source& source, const TableOptions& table, const TextOptions& options = {},
                                  const Where& place = {}) {
  detail::require_at_least("`skip_rows`", table.skip_rows, 0);
  const detail::DecodedText text(source, options.encoding, place);
  detail::TableReader rows(text, table, options);
  const auto column = [&](const std::string& name) {
    return name.empty() ? std::nullopt : std::optional(rows.column(name));
  };
  const std::optional<std::size_t> name_column = column(table.name_column);
  const std::optional<std::size_t> label_column = column(table.label_column);
  const auto cell = [&](std::optional<std::size_t> at) {
    return at ? std::string(detail::without_padding(rows.cell(*at))) : std::string();
  };

  Index without_value = 0;
  const auto text_in = [&](std::size_t at) {
    const bool has_value =
        options.settings.splitting == Splitting::release_1_0 || !detail::marks_no_value(rows.cell(at));
    without_value += has_value ? 0 : 1;
    return has_value ? rows.cell(at) : std::string_view("");
  };
  TextCollector collector(options, place);
  collector.describe(detail::shape_of(table, options, rows.headings(), rows.text_columns(), rows.rules()));
  for (std::string joined; rows.next();) {
    std::string_view document = text_in(rows.text_columns().front());
    if (rows.text_columns().size() > 1) {
      joined = document;
      for (const std::size_t at : std::span(rows.text_columns()).subspan(1)) {
        joined.append(1, '\n').append(text_in(at));
      }
      document = joined;
    }
    collector.add_row(
        document, cell(name_column), cell(label_column), [&](Index at) { return rows.cell(detail::to_size(at)); },
        rows.line());
  }
  if (without_value > 0) {
    detail::note(options, "text cells that are only NA, NULL or the like, and are read as empty: ", without_value);
  }
  return std::move(collector).finish();
}

/// The options of `read_metadata()`.
struct MetadataOptions {
  /// The file has this encoding, which may be any name that ICU knows.
  std::string encoding = "UTF-8";
  /// With this on, the first row names the columns. With this off, the columns are named 1, 2 and so on.
  bool has_header = true;
  /// These names go to the columns of a table that has no header. If they are given, `has_header` is ignored.
  std::vector<std::string> names{};
};

/// Reads a table that describes documents which come from elsewhere, with a row for each. Give the result as
/// `TextOptions::metadata`, or to `with_metadata()`. Include `kedge/text/table.hpp`, and link `kedge::tables`.
inline Metadata read_metadata(const Source& source, const MetadataOptions& options = {}) {
  const detail::DecodedText text(source, options.encoding, InMemory{});
  // With no heading to look for, the separator is the one that gives all rows one width.
  TableOptions table{.text_columns = {"1"}, .has_header = false};
  const TextOptions without_notes{.settings = {}};
  const bool expects_header = options.has_header && options.names.empty();
  if (expects_header) {
    table.skip_rows = detail::title_rows(text, detail::find_layout(text, table, without_notes).dialect);
  }
  detail::TableReader rows(text, table, without_notes);
  detail::require(options.names.empty() || options.names.size() == rows.columns(), "there are ", options.names.size(),
                  " names (`MetadataOptions::names`) for the ", rows.columns(), " columns of ", source.name());
  const bool has_header = expects_header && rows.next();
  const std::vector<std::string> headings = options.names.empty() ? rows.headings() : options.names;
  std::vector<detail::ColumnBuilder> columns;
  columns.reserve(headings.size());
  for (std::size_t i = 0; i < headings.size(); ++i) {
    columns.emplace_back(has_header ? std::string(detail::without_padding(rows.cell(i))) : headings[i], rows.rules());
  }
  for (Index row = 1; rows.next(); ++row) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      columns[i].add(rows.cell(i), {row, rows.line()});
    }
  }
  Metadata metadata;
  for (detail::ColumnBuilder& column : columns) {
    metadata.push_back(std::move(column).finish());
  }
  return metadata;
}

}  // namespace kedge
