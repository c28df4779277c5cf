#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "kedge/corpus/metadata.hpp"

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
  /// This many rows after the header are skipped, empty ones included. Raise it to pass over further rows of headings.
  Index skip_rows = 0;
  /// With this on, the other columns become the corpus's metadata.
  bool keep_columns = true;
};

namespace detail {

/// Those that go into the metadata, of so many `columns`.
inline std::vector<Index> kept_columns(const TableOptions& table, bool keeps_texts, std::size_t columns,
                                       const std::vector<std::size_t>& text_columns) {
  std::vector<Index> kept;
  for (std::size_t i = 0; i < columns && table.keep_columns; ++i) {
    if (keeps_texts || std::ranges::count(text_columns, i) == 0) {
      kept.push_back(static_cast<Index>(i));
    }
  }
  return kept;
}

}  // namespace detail
}  // namespace kedge
