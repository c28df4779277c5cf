#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kedge/core/error.hpp"
#include "kedge/core/types.hpp"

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
};

/// Thrown if no text column is named, or if the file lacks a column that is.
class ColumnError : public Error {
 public:
  using Error::Error;
};

}  // namespace kedge
