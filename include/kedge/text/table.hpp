#pragma once

// CSV and TSV in, a corpus out. Needs ICU and libcsv: link kedge::tables.

#include <algorithm>
#include <array>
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
namespace detail {

/// Whether it is what R, pandas, a spreadsheet or a database writes for no value.
inline bool marks_no_value(std::string_view cell) {
  constexpr std::array<std::string_view, 10> marks{"NA",  "N/A",  "n/a",  "#N/A", "NaN",
                                                   "nan", "NULL", "null", "\\N",  "<NA>"};
  cell.remove_prefix(std::min(cell.find_first_not_of(blanks), cell.size()));
  return std::ranges::count(marks, cell.substr(0, cell.find_last_not_of(blanks) + 1)) > 0;
}

}  // namespace detail

/// Reads a table, a document a row. The separator is a comma, a semicolon, a tab or |. Rows above the header and empty
/// rows are passed over, with a note.
template <Place Where = InMemory>
CorpusIn<float, Where> read_table(const Source& source, const TableOptions& table, const TextOptions& options = {},
                                  const Where& place = {}) {
  detail::require_at_least("skip_rows (--skip-rows)", table.skip_rows, 0);
  const detail::DecodedText text(source, options.encoding, place);
  detail::TableReader rows(text, table, options);
  const auto column = [&](const std::string& name) {
    return name.empty() ? std::nullopt : std::optional(rows.column(name));
  };
  const std::optional<std::size_t> name_column = column(table.name_column);
  const std::optional<std::size_t> label_column = column(table.label_column);
  const auto cell = [&](std::optional<std::size_t> at) { return at ? std::string(rows.cell(*at)) : std::string(); };

  Index without_value = 0;
  const auto text_in = [&](std::size_t at) {
    const bool has_value =
        options.settings.splitting == Splitting::release_1_0 || !detail::marks_no_value(rows.cell(at));
    without_value += has_value ? 0 : 1;
    return has_value ? rows.cell(at) : std::string_view("");
  };
  TextCollector collector(options, place);
  for (std::string joined; rows.next();) {
    std::string_view document = text_in(rows.text_columns().front());
    if (rows.text_columns().size() > 1) {
      joined = document;
      for (const std::size_t at : std::span(rows.text_columns()).subspan(1)) {
        joined.append(1, '\n').append(text_in(at));
      }
      document = joined;
    }
    collector.add(document, cell(name_column), cell(label_column));
  }
  if (without_value > 0) {
    detail::note(options, "text cells that are only NA, NULL or the like, and are read as empty: ", without_value);
  }
  return std::move(collector).finish();
}

}  // namespace kedge
