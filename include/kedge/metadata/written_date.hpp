// ISO 8601, and the few other forms of a date that cannot be mistaken.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/core/strings/ascii.hpp"
#include "kedge/core/strings/numbers.hpp"
#include "kedge/metadata/calendar.hpp"
#include "kedge/metadata/dates.hpp"

namespace kedge::detail {

/// The place, from 1, of the name that begins with these three letters or more, or else 0.
inline int place_among(std::span<const std::string_view> names, std::string_view word) {
  const std::string lower = in_ascii_lower(std::string(word));
  const auto found =
      std::ranges::find_if(names, [&](std::string_view name) { return word.size() >= 3 && name.starts_with(lower); });
  return found == names.end() ? 0 : static_cast<int>(found - names.begin()) + 1;
}

inline int month_named(std::string_view word) {
  constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                    "may",       "june",     "july",     "august",
                                                    "september", "october",  "november", "december"};
  return place_among(months, word);
}

/// A cell taken apart into the numbers of a date, a month's name and a time of day. It refers to the cell.
class WrittenDate {
 public:
  explicit WrittenDate(std::string_view cell) : rest_(cell) {
    while (!rest_.empty() && !is_broken_ && !has_more_) {
      take_part();
    }
  }

  /// Whether anything was passed over, so that two different cells might be read alike.
  [[nodiscard]] bool has_more() const { return has_more_ || has_odd_word_; }
  [[nodiscard]] bool has_month_name() const { return month_ > 0; }
  [[nodiscard]] bool has_short_year() const {
    return std::ranges::all_of(numbers_, [](std::string_view number) { return number.size() <= 2; });
  }

  /// `order` is not automatic. A year of two digits is from 1969 to 2068.
  [[nodiscard]] std::optional<Time> read(DateOrder order) const {
    if (is_broken_ || numbers_.empty() || (has_odd_word_ && month_ == 0)) {
      return std::nullopt;
    }
    std::optional<Time> time = unit_ != 0 ? numbered_period() : calendar_date(order);
    if (time && seconds_) {
      const bool is_valid = time->precision == Period::day && *seconds_ <= 86400;
      return is_valid ? std::optional(Time{time->days + *seconds_ / 86400, Period::hour}) : std::nullopt;
    }
    return time;
  }

 private:
  static int value_of(std::string_view digits) { return number_in<int>(digits).value_or(0); }

  [[nodiscard]] bool is_complete() const { return numbers_.size() + (month_ > 0 ? 1 : 0) >= 3; }

  std::string_view take(bool (*belongs)(char)) {
    const std::string_view run(rest_.begin(), std::ranges::find_if_not(rest_, belongs));
    rest_.remove_prefix(run.size());
    return run;
  }

  void take_part() {
    const char first = rest_.front();
    const bool is_offset = seconds_ && (first == '+' || (first == '-' && (is_complete() || follows_clock_)));
    if (is_ascii_digit(first)) {
      take_number();
    } else if (is_ascii_letter(first)) {
      take_word(take(is_ascii_letter));
    } else if (is_offset) {
      rest_.remove_prefix(1);
      take([](char c) { return is_ascii_digit(c) || c == ':'; });
    } else if (seconds_ && is_complete() && (first == '(' || first == '[')) {
      rest_ = {};  // the zone's name
    } else if (std::string_view(is_complete() ? " ,." : " ,-/.").find(first) != std::string_view::npos) {
      rest_.remove_prefix(1);
    } else {
      (seconds_ && is_complete() ? has_more_ : is_broken_) = true;
    }
  }

  void take_number() {
    const std::string_view digits = take(is_ascii_digit);
    follows_clock_ = !seconds_ && (rest_.starts_with(':') || follows_t_);
    if (follows_clock_) {
      take_clock(digits);
    } else if (is_complete()) {
      has_more_ = true;
    } else if (digits.size() == 8 && numbers_.empty()) {
      numbers_ = {digits.substr(0, 4), digits.substr(4, 2), digits.substr(6)};
    } else {
      numbers_.push_back(digits);
    }
  }

  /// As 9:05, 09:05:30.25 or 090530.
  void take_clock(std::string_view digits) {
    double seconds = 0;
    for (double unit = 3600; unit >= 1 && !digits.empty(); unit /= 60) {
      const int count = value_of(digits.substr(0, 2));
      is_broken_ = is_broken_ || count > 60;
      seconds += unit * count;
      digits.remove_prefix(std::min<std::size_t>(2, digits.size()));
      if (digits.empty() && rest_.starts_with(':')) {
        rest_.remove_prefix(1);
        digits = take(is_ascii_digit);
      }
    }
    if (rest_.starts_with('.') || rest_.starts_with(',')) {
      rest_.remove_prefix(1);
      seconds += number_in<double>(std::string("0.").append(take(is_ascii_digit))).value_or(0);
    }
    seconds_ = seconds;
  }

  void take_word(std::string_view word) {
    constexpr std::array<std::string_view, 7> weekdays{"monday", "tuesday",  "wednesday", "thursday",
                                                       "friday", "saturday", "sunday"};
    constexpr std::array<std::string_view, 7> fillers{"st", "nd", "rd", "th", "of", "at", "m"};
    constexpr double half_day = 43200;
    const std::string lower = in_ascii_lower(std::string(word));
    const bool is_zone = seconds_ && word.size() <= 5 && std::ranges::all_of(word, is_ascii_upper);
    if (seconds_ && (lower == "am" || lower == "pm" || lower == "a" || lower == "p")) {
      seconds_ = std::fmod(*seconds_, half_day) + (lower.front() == 'p' ? half_day : 0);
    } else if (word == "T" && is_complete()) {
      follows_t_ = true;
    } else if ((lower == "q" || word == "W") && !is_complete()) {
      unit_ = lower.front();
    } else if (month_ == 0 && !is_complete() && month_named(word) > 0) {
      month_ = month_named(word);
    } else if (!is_zone && place_among(weekdays, word) == 0 && std::ranges::count(fillers, lower) == 0) {
      (is_complete() ? has_more_ : has_odd_word_) = true;
    }
  }

  /// As 2024-Q3, Q3 2024, 2024-W05 or 2024-W05-3.
  [[nodiscard]] std::optional<Time> numbered_period() const {
    const std::size_t year_place = numbers_.front().size() == 4 ? 0 : 1;
    if (numbers_.size() < 2 || month_ > 0 || numbers_[year_place].size() != 4) {
      return std::nullopt;
    }
    const int year = value_of(numbers_[year_place]);
    const int number = value_of(numbers_[1 - year_place]);
    if (unit_ == 'q') {
      const bool fits = numbers_.size() == 2 && number >= 1 && number <= 4;
      return fits ? std::optional(Time{days_of(year, 3 * number - 2, 1).value_or(0), Period::quarter}) : std::nullopt;
    }
    const int weekday = numbers_.size() == 3 ? value_of(numbers_[2]) : 1;
    const double monday = start_of(Period::week, days_of(year, 1, 4).value_or(0)) + 7.0 * (number - 1);
    const bool fits = number >= 1 && number <= 53 && weekday >= 1 && weekday <= 7;
    return fits ? std::optional(Time{monday + weekday - 1, numbers_.size() == 3 ? Period::day : Period::week})
                : std::nullopt;
  }

  [[nodiscard]] std::optional<Time> calendar_date(DateOrder order) const {
    const bool is_year_first = numbers_.front().size() == 4 || (order == DateOrder::year_first && is_complete());
    const std::string_view year = is_year_first ? numbers_.front() : numbers_.back();
    std::vector<int> others(month_ > 0 ? 1 : 0, month_);
    for (const std::string_view number : std::span(numbers_).subspan(is_year_first ? 1 : 0, numbers_.size() - 1)) {
      others.push_back(number.size() <= 2 ? value_of(number) : 0);
    }
    if (month_ == 0 && others.size() == 2 && !is_year_first && order == DateOrder::day_first) {
      std::swap(others[0], others[1]);
    }
    constexpr std::array precisions{Period::year, Period::month, Period::day};
    const Period precision = precisions.at(others.size());
    others.resize(2, 1);
    const int century = value_of(year) < 69 ? 2000 : 1900;
    const bool is_short = year.size() == 2 && is_complete();
    const std::optional<double> days = days_of(value_of(year) + (is_short ? century : 0), others[0], others[1]);
    return days && (is_short || (year.size() == 4 && year.front() != '0')) ? std::optional(Time{*days, precision})
                                                                           : std::nullopt;
  }

  std::string_view rest_;
  std::vector<std::string_view> numbers_;
  int month_ = 0;
  /// 'q' for a quarter, 'w' for a week, or 0.
  char unit_ = 0;
  std::optional<double> seconds_;
  bool follows_t_ = false;
  bool follows_clock_ = false;
  bool has_odd_word_ = false;
  bool has_more_ = false;
  bool is_broken_ = false;
};

}  // namespace kedge::detail
