#pragma once

// Finds a table's separator, quoting and header. Only a tab-separated file's quotes take more than its first rows.

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "kedge/text/collector.hpp"
#include "kedge/text/table_options.hpp"
#include "kedge/text/tables/columns.hpp"
#include "kedge/text/tables/rows.hpp"

namespace kedge::detail {

struct Layout {
  Dialect dialect{};
  /// Without a header, the first row of the usual width.
  TableRow header{};
  /// The first line that lies within quotes which were not known to enclose cells, or 0.
  Index joined_line = 0;
};

/// Spreadsheets quote the cells of a TSV file, while most other programs leave quotes as they are.
inline Layout layout_of_quotes(const DecodedText& text, char separator, std::optional<bool> quotes) {
  if (quotes || separator != '\t') {
    return {.dialect = {separator, quotes.value_or(true)}};
  }
  RowReader rows(text, {separator, true});
  Index joined_line = 0;
  while (rows.next_with_quote()) {
    joined_line = joined_line > 0 ? joined_line : rows.row().continued_at;
  }
  return {.dialect = {separator, !rows.failed()}, .joined_line = rows.failed() ? 0 : joined_line};
}

/// Quotes that join lines are in doubt if each of those lines is a whole row by itself.
inline void check_quotes_are_clear(const DecodedText& text, const Layout& layout, std::size_t width) {
  if (layout.joined_line == 0) {
    return;
  }
  for (RowReader lines(text, {layout.dialect.separator, false}); lines.next();) {
    if (lines.row().line > layout.header.line && lines.row().size() != width) {
      return;
    }
  }
  fail(text.name(), ':', layout.joined_line,
       ": this line is either a row or part of a quoted cell above it; set `quotes` on or off");
}

[[noreturn]] inline void fail_at_quote(const std::string& file, const RowReader& rows) {
  fail(file, ':', rows.row().line,
       ": the row has a quote that is never closed, or one inside a cell that is not doubled",
       rows.first_escape() > 0 ? ", and backslash escapes do not explain it" : "",
       "; if quotes do not enclose cells, set `quotes = false`");
}

inline std::string_view separators_for(const std::string& file) {
  return file.find(".tsv") == std::string::npos ? ",;\t|" : "\t,;|";
}

/// For a file in whose first rows `column` is not found. The error lists the first row, at its widest.
[[noreturn]] inline void fail_without_column(const DecodedText& text, const TableOptions& table,
                                             const std::string& column) {
  TableRow widest;
  for (const char separator : separators_for(text.name())) {
    RowReader rows(text, layout_of_quotes(text, separator, table.quotes).dialect);
    if (rows.next() && rows.row().size() > widest.size()) {
      widest = rows.row();
    }
  }
  require(widest.size() > 0, text.name(), " has no header row");
  const char* advice = "";
  if (widest[0].starts_with("{\"")) {
    advice = "; it looks like JSON Lines, which `read_json_lines()` reads";
  } else if (column_number(column) > 0) {
    advice = "; if that is no header, set `has_header = false`";
  }
  throw ColumnError(
      concat(column.empty() ? "give `text_columns` for " : "there is no column " + excerpt(column) + " in ",
             text.name(), "; its first row is ", list_cells(widest), advice));
}

inline constexpr Index last_header_line = 20;

/// The rows above a header whose headings are not known. A title fills only the first cell of its row.
inline Index title_rows(const DecodedText& text, Dialect dialect) {
  RowReader rows(text, dialect);
  for (Index above = 0; above < last_header_line && rows.next_or_blank(); ++above) {
    if (rows.row().filled_size() > 1) {
      return above;
    }
  }
  return 0;
}

inline std::optional<TableRow> row_with_heading(const DecodedText& text, Dialect dialect, const std::string& column) {
  for (RowReader rows(text, dialect); rows.row().line < last_header_line && rows.next();) {
    if (!columns_named(rows.row(), column).empty()) {
      return rows.row();
    }
  }
  return std::nullopt;
}

/// The header is the first row that has `column`, under the separator that makes it widest.
inline Layout layout_with_header(const DecodedText& text, const TableOptions& table, const std::string& column) {
  const auto rank = [](const TableRow& row) { return std::pair(row.line, -std::ssize(row)); };
  std::optional<Layout> best;
  const auto better_header = [&](Dialect dialect) {
    std::optional<TableRow> row = row_with_heading(text, dialect, column);
    return row && (!best || rank(*row) < rank(best->header)) ? row : std::nullopt;
  };
  for (const char separator : separators_for(text.name())) {
    // Settling the quotes takes a pass over the file, so tabs must first have a chance.
    if (separator == '\t' && !better_header({separator, true}) && !better_header({separator, false})) {
      continue;
    }
    Layout layout = layout_of_quotes(text, separator, table.quotes);
    if (std::optional<TableRow> header = better_header(layout.dialect)) {
      layout.header = std::move(*header);
      best = std::move(layout);
    }
  }
  if (!best) {
    fail_without_column(text, table, column);
  }
  return std::move(*best);
}

/// How well a dialect parts the first rows.
struct Evenness {
  /// The first row of the commonest width.
  TableRow usual{};
  Index usual_rows = 0;
  /// With one that cannot be read.
  Index rows = 0;

  [[nodiscard]] bool is_even() const { return usual_rows == rows; }
};

inline Evenness evenness_of(const DecodedText& text, Dialect dialect, Index skip_rows) {
  constexpr Index sample_rows = 200;
  RowReader rows(text, dialect);
  for (Index skipped = 0; skipped < skip_rows && rows.next_or_blank(); ++skipped) {
  }
  Evenness evenness;
  std::map<std::size_t, std::pair<TableRow, Index>> by_width;
  for (; evenness.rows < sample_rows && rows.next(); ++evenness.rows) {
    auto& [first, count] = by_width.try_emplace(rows.row().size(), rows.row(), 0).first->second;
    if (++count > evenness.usual_rows) {
      evenness.usual_rows = count;
      evenness.usual = first;
    }
  }
  evenness.rows += rows.failed() ? 1 : 0;
  return evenness;
}

/// The separator is one that gives rows of one width. Failing that, it is one that does for half of them, so that
/// the others are refused by their lines. With neither, the table has one column.
inline Layout layout_without_header(const DecodedText& text, const TableOptions& table, const TextOptions& options) {
  std::optional<Layout> best;
  std::tuple<bool, bool, std::size_t> best_rank;
  std::vector<std::string> even;
  // On a tie the first wins, which is the rarer in text.
  for (const char separator : std::string_view("\t|;,")) {
    Layout layout = layout_of_quotes(text, separator, table.quotes);
    const Evenness found = evenness_of(text, layout.dialect, table.skip_rows);
    if (found.usual.size() < 2 || 2 * found.usual_rows < found.rows) {
      continue;
    }
    if (found.is_even()) {
      even.emplace_back(separator == '\t' ? "tab" : std::string(1, separator));
    }
    if (const std::tuple rank(found.is_even(), separator == '\t', found.usual.size()); !best || rank > best_rank) {
      layout.header = found.usual;
      best = std::move(layout);
      best_rank = rank;
    }
  }
  if (!best) {
    Layout lines = layout_of_quotes(text, '\t', table.quotes);
    lines.header = evenness_of(text, lines.dialect, table.skip_rows).usual;
    require(lines.header.size() > 0, text.name(), " has no rows",
            table.skip_rows > 0 ? " after those of `skip_rows`" : "");
    note(options, "no separator gives the rows of ", text.name(), " one width, so it is read as a single column");
    return lines;
  }
  if (even.size() > 1) {
    note(options, "each of ", excerpts(even), " gives rows of one width; the first row is read as ",
         list_cells(best->header), "; a header would settle it");
  }
  return std::move(*best);
}

inline Layout find_layout(const DecodedText& text, const TableOptions& table, const TextOptions& options) {
  if (table.text_columns.empty() || table.text_columns.front().empty()) {
    fail_without_column(text, table, "");
  }
  return table.has_header ? layout_with_header(text, table, table.text_columns.front())
                          : layout_without_header(text, table, options);
}

}  // namespace kedge::detail
