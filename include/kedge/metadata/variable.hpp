// A column of text, read as categories, numbers or dates.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/metadata/metadata.hpp"

namespace kedge {

/// A variable is a column of metadata read as categories, numbers or dates. Its different values are called levels.
struct Variable {
  /// How the cells of a column are understood.
  enum class Kind : std::uint8_t {
    /// The values are names, with no distance between them.
    category,
    /// Every value is a number, and no two spellings are the same number.
    number,
    /// Every value is a date.
    date
  };

  /// The column's heading.
  std::string name{};
  /// How the cells were read.
  Kind kind = Kind::category;
  /// The different values in their natural order, spelled as in the cells. For dates they are the periods.
  std::vector<std::string> levels{};
  /// Each level's position on an axis. It is the number itself, the days from 1970 to the start of the period, or a
  /// category's place among the levels.
  std::vector<double> positions{};
  /// Each row's level. It is -1 if the cell is empty or, among numbers or dates, says NA.
  std::vector<Index> level_of{};
  /// The period by which any dates were grouped.
  Period period = Period::automatic;
  /// The order of day, month and year, if it was given or the dates showed it.
  DateOrder order = DateOrder::automatic;
  /// For categories that look much like numbers or dates, a sentence that names the cell which does not fit.
  std::string doubt{};
};

namespace detail {

struct Reading;

class TypedColumn;

/// Runs of digits go by their value, so "v9" is before "v10", and case comes last.
bool is_naturally_before(std::string_view a, std::string_view b);
Variable::Kind kind_of(const Reading& reading);

/// Throws unless the reading fits. `need` says what asks for it.
void require_fit(const TypedColumn& column, const Reading& reading, std::string_view need);

/// What of `dates` suits the column. One that has only a few slips takes them all, so that those are reported.
DateOptions dates_suiting(const TypedColumn& column, DateOptions dates);

}  // namespace detail

/// Reads a column as numbers or as dates if every cell fits, and otherwise as categories. Throws if `dates` say
/// anything and the column holds no dates, or if its dates can be read in several ways.
Variable variable_of(const Column& column, const DateOptions& dates = {});

/// Shares one set of `dates` among several columns. Returns, for each of the `names`, those that suit it, which are
/// none for a column that holds no dates. Throws if they suit no column.
std::vector<DateOptions> dates_for_each(const Metadata& metadata, const std::vector<std::string>& names,
                                        const DateOptions& dates);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/metadata/impl/variable.hpp"
#endif
