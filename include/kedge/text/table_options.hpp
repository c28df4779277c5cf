#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "kedge/corpus/metadata.hpp"

namespace kedge {

/// Which parts of a table, or of JSON Lines, make the documents.
struct TableOptions {
  /// They are joined in this order.
  std::vector<std::string> text_columns{};
  std::string name_column{};
  std::string label_column{};
  /// Whether quotes enclose cells. Without it they do, except in a tab-separated file where they cannot.
  std::optional<bool> quotes{};
  /// Without a header, columns go by their numbers, from 1.
  bool has_header = true;
  /// So many rows after the header are no documents. Empty rows count.
  Index skip_rows = 0;
  /// Whether the other columns become the corpus's metadata.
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
