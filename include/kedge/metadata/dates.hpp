// Times as days from 1970, and the periods that group them.
#pragma once

#include <cstdint>
#include <string>

namespace kedge {

/// How to read a date such as 03/04/2024 or 23/12/22.
enum class DateOrder : std::uint8_t {
  /// The only order that fits all the dates. It is an error if several do.
  automatic,
  /// 03/04/2024 is the third of April.
  day_first,
  /// 03/04/2024 is the fourth of March.
  month_first,
  /// 23/12/22 is the 22nd of December 2023.
  year_first
};

/// The length of the groups that dates are put into.
enum class Period : std::uint8_t {
  /// The shortest of day, month and year that gives at most 60 groups, or the hour if all times are on one day.
  automatic,
  /// Each day is a group.
  day,
  /// Each week from Monday to Sunday is a group.
  week,
  /// Each calendar month is a group.
  month,
  /// Each calendar year is a group.
  year,
  /// Each hour is a group.
  hour,
  /// Each quarter of a calendar year is a group.
  quarter
};

/// How a column of dates is read and grouped. Setting `order`, `period` or `format` says that the column holds dates.
struct DateOptions {
  /// The order of day, month and year in a date such as 03/04/2024.
  DateOrder order = DateOrder::automatic;
  /// Dates are grouped by this period, so a longer one gives fewer groups.
  Period period = Period::automatic;
  /// An ICU pattern such as "d. MMMM y", or "unix", "unix-ms" or "excel". Without one, only the usual forms are read.
  std::string format{};
  /// The ISO 639-1 code of the names of months in `format`. Empty means English.
  std::string language{};

  /// Returns whether nothing is said of the dates.
  [[nodiscard]] bool empty() const {
    return order == DateOrder::automatic && period == Period::automatic && format.empty();
  }

  /// Compares all the fields.
  bool operator==(const DateOptions&) const = default;

  /// @cond LIBRARY_ONLY
  static void fields(auto& self, auto& visit) { visit(self.order, self.period, self.format, self.language); }
  /// @endcond
};

namespace detail {

/// A time as its cell has it, in whatever zone that is.
struct Time {
  /// From 1970, with any time of day as a fraction.
  double days = 0;
  /// The shortest period that the cell tells.
  Period precision = Period::day;

  bool operator==(const Time&) const = default;
};

}  // namespace detail
}  // namespace kedge
