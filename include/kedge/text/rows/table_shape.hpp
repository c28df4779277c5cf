#pragma once

#include <string>
#include <vector>

#include "kedge/text/cells.hpp"

namespace kedge::detail {

/// What a reader says of the table that its texts come from.
struct TableShape {
  std::vector<std::string> headings{};
  /// The columns that go into the metadata, and those that the texts are in.
  std::vector<Index> kept{};
  std::vector<Index> texts{};
  CellRules rules = unicode_cells();
  /// Whether the texts' names are those of files.
  bool is_folder = false;
  /// Whether later rows may bring columns, so that no row can be passed over.
  bool may_widen = false;
};

}  // namespace kedge::detail
