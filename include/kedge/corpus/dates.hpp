#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <iomanip>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/core/error.hpp"
#include "kedge/core/numbers.hpp"

namespace kedge {

/// This says how to read a date such as 03/04/2024.
enum class DateOrder : std::uint8_t {
  /// A number above 12 in any of the dates decides. It is an error if there is none.
  automatic,
  /// 03/04/2024 is the third of April.
  day_first,
  /// 03/04/2024 is the fourth of March.
  month_first
};

/// Dates are put into groups of this length.
enum class Period : std::uint8_t {
  /// The period is the shortest of day, month and year that gives at most 60 groups.
  automatic,
  /// Each day is a group.
  day,
  /// Each week from Monday to Sunday is a group.
  week,
  /// Each calendar month is a group.
  month,
  /// Each calendar year is a group.
  year
};

namespace detail {

using Day = std::chrono::sys_days;

/// From 1, or 0 if it is not an English month or its first three letters or more.
inline unsigned month_named(std::string word) {
  constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                    "may",       "june",     "july",     "august",
                                                    "september", "october",  "november", "december"};
  std::ranges::transform(word, word.begin(), [](char c) { return static_cast<char>(c | ' '); });
  const auto* found =
      std::ranges::find_if(months, [&](std::string_view month) { return word.size() >= 3 && month.starts_with(word); });
  return found == months.end() ? 0 : static_cast<unsigned>(found - months.begin()) + 1;
}

/// A date's numbers and its month's name, without any time of day.
struct DateParts {
  explicit DateParts(std::string_view text) {
    const auto take = [&](auto belongs) {
      const std::string_view run(text.begin(), std::ranges::find_if_not(text, belongs));
      text.remove_prefix(run.size());
      return run;
    };
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    while (!text.empty() && numbers.size() + (month > 0 ? 1 : 0) < 3 && is_plain) {
      if (const std::string_view digits = take(is_digit); text.starts_with(':') && !digits.empty()) {
        // A time may stand before the year, as in "Tue Feb 24 11:35:52 +0000 2015".
        text = text.substr(std::min(text.rfind(' '), text.size()));
      } else if (!digits.empty()) {
        numbers.push_back(digits);
      } else if (const std::string_view word = take([](char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; });
                 !word.empty()) {
        month = std::max(month, month_named(std::string(word)));
        has_words = true;
      } else {
        is_plain = std::string_view(" ,-/.").find(text.front()) != std::string_view::npos;
        text.remove_prefix(1);
      }
    }
    is_plain = is_plain && (!has_words || month > 0) &&
               (text.empty() || std::string_view(" T,.").find(text.front()) != std::string_view::npos);
  }

  std::vector<std::string_view> numbers;
  unsigned month = 0;
  bool has_words = false;
  bool is_plain = true;
};

/// A month alone, as in "2024-03", is its first day. `order` is not `automatic`.
inline std::optional<Day> day_in(std::string_view text, DateOrder order) {
  const DateParts parts(text);
  const std::vector<std::string_view>& numbers = parts.numbers;
  const std::size_t size = numbers.size() + (parts.month > 0 ? 1 : 0);
  if (!parts.is_plain || size < 2) {
    return std::nullopt;
  }
  const bool is_year_first = numbers.front().size() == 4;
  const std::string_view year = is_year_first ? numbers.front() : numbers.back();
  std::vector<unsigned> others;
  for (const std::string_view number : std::span(numbers).subspan(is_year_first ? 1 : 0, numbers.size() - 1)) {
    others.push_back(number.size() <= 2 ? number_in<unsigned>(number).value_or(0) : 0);
  }
  if (parts.month > 0) {
    others.insert(others.begin(), parts.month);
  } else if (others.size() == 2 && !is_year_first && order == DateOrder::day_first) {
    std::swap(others[0], others[1]);
  }
  const int number = number_in<int>(year).value_or(0);
  const int implied_century = number < 69 ? 2000 : 1900;
  const int century = year.size() == 4 ? 0 : implied_century;
  const std::chrono::year_month_day date{std::chrono::year(century + number), std::chrono::month(others[0]),
                                         std::chrono::day(size == 3 ? others[1] : 1)};
  return date.ok() && (year.size() == 4 || (year.size() == 2 && size == 3)) ? std::optional(Day(date)) : std::nullopt;
}

inline Day start_of(Period period, Day day) {
  using namespace std::chrono;
  const year_month_day date(day);
  switch (period) {
    case Period::week:
      return day - (weekday(day) - Monday);
    case Period::month:
      return Day(date.year() / date.month() / 1);
    case Period::year:
      return Day(date.year() / 1 / 1);
    default:
      return day;
  }
}

/// As 2024-03-04, 2024-03 or 2024. A week goes by its Monday.
inline std::string name_of(Period period, Day day) {
  const std::chrono::year_month_day date(day);
  const std::string whole =
      concat(std::setfill('0'), std::setw(4), static_cast<int>(date.year()), '-', std::setw(2),
             static_cast<unsigned>(date.month()), '-', std::setw(2), static_cast<unsigned>(date.day()));
  if (period == Period::year) {
    return whole.substr(0, 4);
  }
  return period == Period::month ? whole.substr(0, 7) : whole;
}

}  // namespace detail
}  // namespace kedge
