#pragma once

// A column of text, read as categories, numbers or dates.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iomanip>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "kedge/corpus/dates.hpp"
#include "kedge/corpus/metadata.hpp"

namespace kedge {

/// These options say how a column of dates is read.
struct DateOptions {
  /// This says whether the day or the month comes first in a date such as 03/04/2024.
  DateOrder order = DateOrder::automatic;
  /// Dates are grouped by this period, so a longer one gives fewer groups. The default is the shortest of day, month
  /// and year that gives at most 60 groups.
  Period period = Period::automatic;

  /// Compares all the fields.
  bool operator==(const DateOptions&) const = default;
};

/// A variable is a column of metadata read as categories, numbers or dates. Its different values are called levels.
struct Variable {
  /// This says how the cells of a column are understood.
  enum class Kind : std::uint8_t {
    /// The values are names, with no distance between them.
    category,
    /// Every value is a number.
    number,
    /// Every value is a date.
    date
  };

  /// The column has this heading.
  std::string name{};
  /// The cells were read as this kind of value.
  Kind kind = Kind::category;
  /// These are the different values, in their natural order.
  std::vector<std::string> levels{};
  /// Each level has a position on an axis. It is the number itself, the days from 1970 to the start of the period, or a
  /// category's place among the levels.
  std::vector<double> positions{};
  /// Each row has this level. It is -1 if the cell is empty or, among numbers or dates, says NA.
  std::vector<Index> level_of{};
  /// Any dates were grouped by this period.
  Period period = Period::automatic;
};

namespace detail {

/// Of the values that some row has, by their codes. A column of words may have the category "NA", for Namibia.
inline std::map<Index, std::string_view> present_values(const Column& column, bool keeps_marks) {
  std::vector<bool> is_used(column.values().size());
  for (Index row = 0; row < column.rows(); ++row) {
    at(is_used, column.code(row)) = true;
  }
  std::map<Index, std::string_view> values;
  for (Index code = 0; code < std::ssize(is_used); ++code) {
    const std::string_view value = without_padding(at(column.values(), code));
    if (at(is_used, code) && !value.empty() && (keeps_marks || !marks_no_value(value))) {
      values.emplace_hint(values.end(), code, value);
    }
  }
  return values;
}

using Positions = std::map<Index, double>;

/// Nothing unless `read` takes every value.
template <class Read>
Positions positions_by(const std::map<Index, std::string_view>& values, const Read& read) {
  Positions positions;
  for (const auto& [code, value] : values) {
    const std::optional<double> position = read(value);
    if (!position || !std::isfinite(*position)) {
      return {};
    }
    positions.emplace_hint(positions.end(), code, *position);
  }
  return positions;
}

inline double days_of(Day day) { return static_cast<double>(day.time_since_epoch().count()); }
inline Day day_at(double days) { return Day(std::chrono::days(std::lround(days))); }

inline Positions days_in(const Column& column, const std::map<Index, std::string_view>& values, DateOrder order) {
  const auto read = [&](DateOrder as) {
    return positions_by(values, [&](std::string_view value) {
      const std::optional<Day> day = day_in(value, as);
      return day ? std::optional(days_of(*day)) : std::nullopt;
    });
  };
  const Positions day_first = read(DateOrder::day_first);
  const Positions month_first = read(DateOrder::month_first);
  if (order != DateOrder::automatic) {
    const Positions& days = order == DateOrder::day_first ? day_first : month_first;
    require(!days.empty() || (day_first.empty() && month_first.empty()), "the dates in the column ",
            excerpt(column.name()), " have the other order of day and month (--date-order)");
    return days;
  }
  if (const auto other = std::ranges::mismatch(day_first, month_first).in1;
      other != day_first.end() && !month_first.empty()) {
    fail("in the column ", excerpt(column.name()), ", ", excerpt(values.at(other->first)),
         " may have the day or the month first; set the order (--date-order) to day-first or month-first");
  }
  return day_first.empty() ? month_first : day_first;
}

inline Period shortest_period(const Positions& days) {
  for (const Period period : {Period::day, Period::month}) {
    std::set<Day> starts;
    for (const auto& [code, day] : days) {
      starts.insert(start_of(period, day_at(day)));
    }
    if (starts.size() <= 60) {
      return period;
    }
  }
  return Period::year;
}

inline Positions places_in_order(const std::map<Index, std::string_view>& values, std::vector<std::string>& levels) {
  std::map<std::string_view, double> places;
  for (const auto& [code, value] : values) {
    places.try_emplace(value);
  }
  for (auto& [value, place] : places) {
    place = static_cast<double>(levels.size());
    levels.emplace_back(value);
  }
  return positions_by(values, [&](std::string_view value) { return std::optional(places.at(value)); });
}

/// A name for any position of numbers or dates.
inline std::string name_at(const Variable& variable, double position) {
  return variable.kind == Variable::Kind::date ? name_of(variable.period, day_at(position))
                                               : concat(std::setprecision(15), position);
}

}  // namespace detail

/// Reads a column as numbers if every value is one, as dates if every value is one, and otherwise as categories. A time
/// of day is ignored. Throws if the dates could have either the day or the month first.
inline Variable variable_of(const Column& column, const DateOptions& dates = {}) {
  using namespace detail;
  const auto values = present_values(column, false);
  Variable variable{column.name(), Variable::Kind::number};
  // Longer ones are ids, which would be rounded.
  Positions positions = positions_by(values, [](std::string_view value) {
    return value.size() > 15 && value.find('.') == std::string_view::npos ? std::nullopt : number_in<double>(value);
  });
  const bool has_numbers = !positions.empty();
  if (!has_numbers) {
    positions = days_in(column, values, dates.order);
  }
  if (!has_numbers && !positions.empty()) {
    variable.kind = Variable::Kind::date;
    variable.period = dates.period == Period::automatic ? shortest_period(positions) : dates.period;
    for (auto& [code, day] : positions) {
      day = days_of(start_of(variable.period, day_at(day)));
    }
  } else if (positions.empty()) {
    variable.kind = Variable::Kind::category;
    positions = places_in_order(present_values(column, true), variable.levels);
  }

  std::set<double> distinct;
  for (const auto& [code, position] : positions) {
    distinct.insert(position);
  }
  variable.positions.assign(distinct.begin(), distinct.end());
  for (std::size_t i = variable.levels.size(); i < distinct.size(); ++i) {
    variable.levels.push_back(name_at(variable, variable.positions[i]));
  }
  std::vector<Index> level_of_code(column.values().size(), -1);
  for (const auto& [code, position] : positions) {
    at(level_of_code, code) = std::ranges::lower_bound(variable.positions, position) - variable.positions.begin();
  }
  for (Index row = 0; row < column.rows(); ++row) {
    variable.level_of.push_back(at(level_of_code, column.code(row)));
  }
  return variable;
}

}  // namespace kedge
