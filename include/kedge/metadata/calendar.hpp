#pragma once

// Days, periods and their names.

#include <array>
#include <chrono>
#include <cmath>
#include <iomanip>
#include <optional>
#include <string>
#include <string_view>

#include "kedge/core/error.hpp"
#include "kedge/metadata/dates.hpp"

namespace kedge::detail {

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

}  // namespace kedge::detail
