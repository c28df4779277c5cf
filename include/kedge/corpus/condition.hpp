#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/core/function_ref.hpp"
#include "kedge/core/numbers.hpp"
#include "kedge/corpus/metadata.hpp"

namespace kedge {

/// A condition selects documents by their metadata. A document passes a list of conditions if, in each column that they
/// name, it has one of the wanted values and none of the excluded ones.
struct Condition {
  /// The condition tests the column with this name.
  std::string column{};
  /// Each cell is compared with this value. Blanks around a value do not count, and 3 equals 3.0.
  std::string value{};
  /// Switching this on rejects the documents that have the value, in place of selecting them.
  bool excludes = false;
};

namespace detail {

class Selection {
 public:
  Selection(std::vector<Condition> conditions, const std::vector<std::string>& names)
      : conditions_(std::move(conditions)) {
    for (const Condition& condition : conditions_) {
      columns_.push_back(place_of_column(names, condition.column));
    }
    was_met_.resize(columns_.size());
    examples_.resize(columns_.size());
  }

  /// `cell` gives the row's cell in a column.
  bool passes(FunctionRef<std::string_view(Index)> cell) {
    std::vector<bool> is_met(columns_.size());
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const std::string_view value = without_padding(cell(columns_[i]));
      is_met[i] = is_same(value, without_padding(conditions_[i].value));
      was_met_[i] = was_met_[i] || is_met[i];
      if (examples_[i].size() < 8 && std::ranges::count(examples_[i], value) == 0) {
        examples_[i].emplace_back(value);
      }
    }
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      bool has_wanted = false;
      for (std::size_t j = 0; j < columns_.size(); ++j) {
        has_wanted = has_wanted || (columns_[j] == columns_[i] && is_met[j] && !conditions_[j].excludes);
      }
      if (conditions_[i].excludes ? is_met[i] : !has_wanted) {
        return false;
      }
    }
    return true;
  }

  /// After the last row. A value that none had is most likely mistyped.
  void require_each_was_met() const {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      require(was_met_[i], "no row has ", excerpt(conditions_[i].value), " in the column ",
              excerpt(conditions_[i].column), " (--where), whose first values are ", excerpts(examples_[i]));
    }
  }

 private:
  /// Long ids are not compared as numbers, which would round them.
  static bool is_same(std::string_view a, std::string_view b) {
    const std::optional<double> number = a.size() < 15 && b.size() < 15 ? number_in<double>(a) : std::nullopt;
    return a == b || (number && number == number_in<double>(b));
  }

  std::vector<Condition> conditions_;
  std::vector<Index> columns_;
  std::vector<bool> was_met_;
  std::vector<std::vector<std::string>> examples_;
};

/// The rows that pass, for `select_documents`. Throws if a condition names a value that no row has.
inline std::vector<Index> rows_where(const Metadata& metadata, const std::vector<Condition>& conditions) {
  Selection selection(conditions, names_of(metadata));
  std::vector<Index> rows;
  for (Index row = 0; !metadata.empty() && row < metadata.front().rows(); ++row) {
    if (selection.passes([&](Index column) -> std::string_view { return at(metadata, column)[row]; })) {
      rows.push_back(row);
    }
  }
  selection.require_each_was_met();
  return rows;
}

}  // namespace detail
}  // namespace kedge
