#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "kedge/text/rows/row_keeper.hpp"

namespace kedge {

/// These options say which parts of a table, or of JSON Lines, make the documents.
struct TableOptions {
  /// These columns are joined, in this order, to make a document's text.
  std::vector<std::string> text_columns{};
  /// This column gives each document its name, if it is not empty.
  std::string name_column{};
  /// This column gives each document its label, if it is not empty.
  std::string label_column{};
  /// With this on, quotes enclose cells, and with this off they are ordinary text. Without a value they enclose cells,
  /// except in a tab-separated file where they cannot.
  std::optional<bool> quotes{};
  /// With this on, a row of headings names the columns. With this off, columns go by their numbers, counted from 1.
  bool has_header = true;
  /// How many rows after the header are skipped, empty ones included. Raise it to pass over further rows of headings.
  Index skip_rows = 0;
  /// With this on, the other columns become the corpus's metadata.
  bool keep_columns = true;
};

namespace detail {

inline TableShape shape_of(const TableOptions& table, const TextOptions& options, std::vector<std::string> headings,
                           const std::vector<std::size_t>& text_columns, const CellRules& rules) {
  TableShape shape{std::move(headings), {}, {}, rules};
  for (Index i = 0; i < std::ssize(shape.headings); ++i) {
    const bool is_text = std::ranges::count(text_columns, to_size(i)) > 0;
    if (is_text) {
      shape.texts.push_back(i);
    }
    if (table.keep_columns && (options.keep_texts || !is_text)) {
      shape.kept.push_back(i);
    }
  }
  return shape;
}

}  // namespace detail
}  // namespace kedge
