#pragma once

// R writes no heading over its row names, so each row is a cell wider than the header. So is a row that ends in a
// separator, or that has one in its text.

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>

#include "kedge/corpus/blocks/block_cache.hpp"
#include "kedge/text/tables/layout.hpp"

namespace kedge::detail {

/// What the rows of such a table show.
struct WideRows {
  Index first_line = 0;
  bool are_numbered = true;
  bool has_last_cell = false;
  /// In the text columns, as they stand and one to the right.
  Index words = 0;
  Index shifted_words = 0;
};

inline Index count_words(std::string_view cell) { return cell.empty() ? 0 : 1 + std::ranges::count(cell, ' '); }

/// Nothing unless the rows are a cell wider than the header, and begin with names that differ.
inline std::optional<WideRows> survey_wide_rows(const DecodedText& text, const Layout& layout, Index skip_rows,
                                                std::span<const std::size_t> text_columns) {
  constexpr std::size_t enough_names = 200;
  RowReader rows(text, layout.dialect);
  rows.pass_line(layout.header.line);
  for (Index skipped = 0; skipped < skip_rows && rows.next_or_blank(); ++skipped) {
  }
  WideRows wide;
  std::unordered_set<std::string> names;
  while ((!wide.has_last_cell || names.size() < enough_names) && rows.next()) {
    const TableRow& row = rows.row();
    if (row.has_cells_of(layout.header)) {
      names.clear();
      continue;
    }
    if (row.size() != layout.header.size() + 1 || row[0].empty() ||
        (names.size() < enough_names && !names.emplace(row[0]).second)) {
      return std::nullopt;
    }
    wide.first_line = wide.first_line > 0 ? wide.first_line : row.line;
    wide.are_numbered = wide.are_numbered && column_number(row[0]) > 0;
    wide.has_last_cell = wide.has_last_cell || row.filled_size() == row.size();
    for (const std::size_t column : text_columns) {
      wide.words += count_words(row[column]);
      wide.shifted_words += count_words(row[column + 1]);
    }
  }
  return wide.first_line > 0 ? std::optional(wide) : std::nullopt;
}

inline std::string line_of(const DecodedText& text, Index line) {
  Scanner lines(text.open(), LoneReturns::by_first_line);
  while (lines.line() < line && lines.next_line()) {
  }
  return std::string(lines.remainder());
}

/// Whether each row begins with a name that has no heading. Throws if that cannot be told.
inline bool has_row_names(const DecodedText& text, const Layout& layout, Index skip_rows,
                          std::span<const std::size_t> text_columns, const TextOptions& options) {
  const std::optional<WideRows> wide = survey_wide_rows(text, layout, skip_rows, text_columns);
  if (!wide) {
    return false;
  }
  const char separator = layout.dialect.separator;
  const std::string first = line_of(text, wide->first_line);
  // A comma in a sentence has a blank after it, and one that R wrote has none.
  const bool is_tight = first.find(std::string{separator, ' '}) == std::string::npos;
  const bool could_be_from_r =
      separator == '\t' || first.starts_with('"') || (wide->are_numbered && (is_tight || !wide->has_last_cell));
  if (!could_be_from_r) {
    return false;
  }
  if (wide->has_last_cell || first.ends_with(std::string{separator, '"', '"'})) {
    note(options,
         "the header is one cell short, so the first cell of each row is taken for a row name, as R writes it");
    return true;
  }
  if (wide->shifted_words > 0) {
    const char* const fix = "if rows begin with R's row names, add a heading to the start of the header";
    require(wide->words > 2 * wide->shifted_words, text.name(), ':', wide->first_line,
            ": each row has one cell more than the header, and the last is empty; ", fix,
            ", and if they end in a separator, add one to its end");
    note(options, "each row is taken to end in a spare separator; ", fix);
  }
  return false;
}

}  // namespace kedge::detail
