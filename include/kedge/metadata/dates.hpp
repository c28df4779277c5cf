// Times as days from 1970, and the periods that group them.
#pragma once

#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <iomanip>
#include <optional>
#include <string>
#include <string_view>

#include "kedge/core/error.hpp"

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

struct PeriodFacts {
  std::string_view name;
  /// No period of the kind is longer, and no two together are as short.
  double most_days;
};

inline PeriodFacts facts_of(Period period) {
  constexpr std::array<PeriodFacts, 7> facts{
      {{"", 0}, {"day", 1}, {"week", 7}, {"month", 31}, {"year", 366}, {"hour", 1.0 / 24}, {"quarter", 92}}};
  return facts.at(static_cast<std::size_t>(period));
}

inline bool is_shorter(Period a, Period b) { return facts_of(a).most_days < facts_of(b).most_days; }

inline double days_of(std::chrono::sys_days day) { return static_cast<double>(day.time_since_epoch().count()); }

/// Nothing if the calendar has no such day.
inline std::optional<double> days_of(int year, int month, int day) {
  const std::chrono::year_month_day date(std::chrono::year(year), std::chrono::month(static_cast<unsigned>(month)),
                                         std::chrono::day(static_cast<unsigned>(day)));
  return month <= 12 && day <= 31 && date.ok() ? std::optional(days_of(date)) : std::nullopt;
}

/// To the nearest millisecond, as a double holds no hour exactly.
inline std::chrono::sys_time<std::chrono::milliseconds> moment_at(double days) {
  return std::chrono::sys_time<std::chrono::milliseconds>(std::chrono::milliseconds(std::llround(days * 864e5)));
}

inline double start_of(Period period, double time) {
  using namespace std::chrono;
  const sys_days day = floor<days>(moment_at(time));
  const year_month_day date(day);
  switch (period) {
    case Period::hour:
      return static_cast<double>(floor<hours>(moment_at(time)).time_since_epoch().count()) / 24;
    case Period::week:
      return days_of(day - (weekday(day) - Monday));
    case Period::month:
      return days_of(date.year() / date.month() / 1);
    case Period::quarter:
      return days_of(date.year() / month((static_cast<unsigned>(date.month()) - 1) / 3 * 3 + 1) / 1);
    case Period::year:
      return days_of(date.year() / 1 / 1);
    default:
      return days_of(day);
  }
}

/// The first moment after all that a cell stands for. A time of day stands only for itself.
inline double end_of(const Time& time) {
  return time.precision == Period::hour ? time.days + 1e-8
                                        : start_of(time.precision, time.days + facts_of(time.precision).most_days);
}

/// As 2024-03-04 15:00, 2024-03-04, 2024-03, 2024-Q1 or 2024. A week goes by its Monday.
inline std::string name_of(Period period, double time) {
  const auto day = std::chrono::floor<std::chrono::days>(moment_at(time));
  const std::chrono::year_month_day date(day);
  const auto month = static_cast<unsigned>(date.month());
  std::string whole = concat(std::setfill('0'), std::setw(4), static_cast<int>(date.year()), '-', std::setw(2), month,
                             '-', std::setw(2), static_cast<unsigned>(date.day()), ' ', std::setw(2),
                             (moment_at(time) - day) / std::chrono::hours(1), ":00");
  switch (period) {
    case Period::hour:
      return whole;
    case Period::month:
      return whole.substr(0, 7);
    case Period::quarter:
      return concat(whole.substr(0, 5), 'Q', (month + 2) / 3);
    case Period::year:
      return whole.substr(0, 4);
    default:
      return whole.substr(0, 10);
  }
}

}  // namespace detail
}  // namespace kedge
