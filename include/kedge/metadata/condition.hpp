#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/metadata/metadata.hpp"

namespace kedge {

/// How a cell must stand to a condition's value. All but `equal` need a column of numbers or dates.
enum class Comparison : std::uint8_t {
  /// The cell is the value.
  equal,
  /// The cell is below or before the value.
  less,
  /// The cell is not above or after the value.
  at_most,
  /// The cell is above or after the value.
  greater,
  /// The cell is not below or before the value.
  at_least
};

/// A condition selects documents by their metadata. The values that a column may equal are alternatives, and all other
/// conditions must hold together.
struct Condition {
  /// The name of the column.
  std::string column{};
  /// What each cell is compared with. Among dates, a value such as 2024 or 2024-03 stands for that whole period.
  std::string value{};
  /// Switching this on rejects the documents that meet the condition, in place of selecting them.
  bool excludes = false;
  /// How a cell is compared with the value.
  Comparison comparison = Comparison::equal;
};

/// Reads a condition such as "airline=Delta", "desk!=sport" or "year>=2022". Throws if the text is none.
Condition parse_condition(std::string_view text);

/// Returns a condition as a person would write it, such as "year >= 2022".
std::string to_string(const Condition& condition);

namespace detail {

/// The rows that pass, for `select_documents`. There is at least one condition.
std::vector<Index> rows_where(const Metadata& metadata, const std::vector<Condition>& conditions,
                              const DateOptions& dates = {});

/// For `DocumentInfo::selection`.
std::vector<std::string> described(const std::vector<Condition>& conditions);

}  // namespace detail
}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/metadata/impl/condition.hpp"
#endif
