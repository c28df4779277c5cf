#pragma once

// Some programs describe their columns in further rows below the header.

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/core/strings/blanks.hpp"
#include "kedge/text/tables/layout.hpp"

namespace kedge::detail {

inline bool is_qualtrics_question(const std::string& cell) {
  return cell == "Response ID" || cell == "ResponseID" || cell == "Start Date";
}

inline bool is_qualtrics_id(const std::string& cell) {
  return cell.starts_with("{\"ImportId\"") || cell.starts_with("{'ImportId'");
}

inline bool is_orange_type(const std::string& cell) {
  constexpr std::array types{"c", "continuous", "d", "discrete", "s", "string", "t", "time", "text", "basket"};
  return std::ranges::count(types, cell) > 0;
}

inline bool is_orange_role(const std::string& cell) {
  return std::ranges::all_of(split_at_blanks(cell), [](const std::string& word) {
    constexpr std::array roles{"c", "class", "m", "meta", "i", "ignore", "w", "weight"};
    return std::ranges::count(roles, word) > 0 || word.find('=') != std::string::npos;
  });
}

/// The rows that the user asked to skip, or the extra headers if they are more.
inline Index rows_to_skip(const DecodedText& text, const Layout& layout, Index skip_rows, const TextOptions& options) {
  RowReader rows(text, layout.dialect);
  rows.pass_line(layout.header.line);
  const auto next_cells = [&] { return rows.next_or_blank() ? rows.row().cells() : std::vector<std::string>(); };
  const std::vector<std::string> first = next_cells();
  const std::vector<std::string> second = next_cells();
  const auto pass_over = [&](const char* program, Index extra) {
    if (skip_rows < extra) {
      note(options, "rows of ", text.name(), " passed over as the extra headers of ", program, ": ", extra);
    }
    return std::max(skip_rows, extra);
  };
  // Orange also gives a type as the list of its values, and may give no column a role.
  const bool has_roles = std::ranges::any_of(second, [](const std::string& cell) { return !cell.empty(); });
  const bool has_types = has_roles ? std::ranges::any_of(first, is_orange_type)
                                   : first.size() > 1 && std::ranges::all_of(first, is_orange_type);
  if (std::ranges::any_of(second, is_qualtrics_id)) {
    return pass_over("Qualtrics", 2);
  }
  if (std::ranges::any_of(first, is_qualtrics_question) || std::ranges::any_of(first, is_qualtrics_id)) {
    return pass_over("Qualtrics", 1);
  }
  return has_types && std::ranges::all_of(second, is_orange_role) ? pass_over("Orange", 2) : skip_rows;
}

}  // namespace kedge::detail
