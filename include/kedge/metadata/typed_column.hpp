// The one place that decides whether a column holds numbers, times or categories.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "kedge/core/function_ref.hpp"
#include "kedge/metadata/cell_readers.hpp"

namespace kedge::detail {

/// The different spellings among a column's cells, in the order that they come. An empty cell has none.
struct Levels {
  explicit Levels(const Column& column) {
    constexpr Index unseen = -2;
    std::vector<Index> of_code(column.values().size(), unseen);
    std::unordered_map<std::string, Index> known{{"", -1}};
    for (Index row = 0; row < column.rows(); ++row) {
      Index& level = at(of_code, column.code(row));
      if (level == unseen) {
        const auto [entry, is_new] = known.try_emplace(column.rules().spelling(column[row]), size());
        if (is_new) {
          spellings.push_back(entry->first);
          codes.push_back(column.code(row));
        }
        level = entry->second;
      }
      of_row.push_back(level);
    }
  }

  [[nodiscard]] Index size() const { return std::ssize(spellings); }

  std::vector<std::string> spellings;
  /// The code of each level's first cell.
  std::vector<Index> codes;
  /// -1 for an empty cell.
  std::vector<Index> of_row;
};

/// An attempt to read all of a column's levels as numbers, or all as times.
struct Reading {
  /// For each level. A mark such as NA has none. A number has no precision.
  std::vector<std::optional<Time>> values{};
  Index fitting = 0;
  /// Why the column cannot be read so, or nothing if it can.
  std::string fault{};
  /// Whether the cells are dates, but only the user can tell which.
  bool is_unclear = false;
  DateOrder order = DateOrder::automatic;

  [[nodiscard]] bool fits() const { return fault.empty(); }
};

/// A column with its levels, and the readings that they allow.
class TypedColumn {
 public:
  explicit TypedColumn(const Column& column) : column_(column), levels_(column) {
    for (Index level = 0; level < levels_.size(); ++level) {
      if (!marks_no_value(at(levels_.spellings, level))) {
        filled_.push_back(level);
      }
    }
  }

  [[nodiscard]] const Levels& levels() const { return levels_; }

  /// Whether more than half of the levels fit, so that the others are likely slips.
  [[nodiscard]] bool nearly_fits(const Reading& reading) const { return 2 * reading.fitting > std::ssize(filled_); }

  /// As "$1,200" or "74 kg" do: few rows share a level, and none starts with a letter.
  [[nodiscard]] bool looks_like_amounts() const {
    return 2 * std::ssize(filled_) > column_.rows() && all_are([](const std::string& cell) {
             return !is_ascii_letter(cell.front()) && std::ranges::any_of(cell, is_ascii_digit);
           });
  }

  [[nodiscard]] Reading as_numbers() const {
    const bool has_commas = has_decimal_commas() || may_part_thousands();
    Reading reading =
        read(may_part_thousands() ? "is not a number, or has a point that may part thousands" : "is not a number",
             [&](const std::string& cell) -> std::optional<Time> {
               // Longer ones are ids, which would be rounded. Beside decimal commas, a point parts thousands.
               const bool is_other = has_commas ? cell.find('.') != std::string::npos
                                                : cell.size() > 15 && cell.find('.') == std::string::npos;
               const std::optional<double> number = is_other ? std::nullopt : number_in_cell(cell, has_commas);
               return number ? std::optional(Time{*number, Period::automatic}) : std::nullopt;
             });
    std::map<double, Index> level_at;
    for (std::size_t i = 0; i < filled_.size() && reading.fits(); ++i) {
      const auto [other, is_new] = level_at.emplace(at(reading.values, filled_[i]).value_or(Time()).days, filled_[i]);
      if (!is_new) {
        reading.fault = concat(blamed(other->second), " and ", cited(column_, at(levels_.codes, filled_[i])),
                               ", which are one number in two spellings");
      }
    }
    return reading;
  }

  [[nodiscard]] Reading as_times(const DateOptions& dates) const {
    Reading reading = dates.format.empty() ? in_usual_forms(dates)
                                           : read("does not have the format " + excerpt(dates.format),
                                                  formatted_time_reader(dates, column_.rules()));
    for (std::size_t i = 0; i < filled_.size() && reading.fits() && dates.period != Period::automatic; ++i) {
      if (is_shorter(dates.period, at(reading.values, filled_[i]).value_or(Time()).precision)) {
        reading.fault = concat(blamed(filled_[i]), ", which tells no ", facts_of(dates.period).name,
                               "; choose a longer period (`period`)");
      }
    }
    return reading;
  }

  /// As numbers or times, whichever fits. If neither does, it is the one that comes nearer. With any `dates`, it is
  /// as times.
  [[nodiscard]] Reading best(const DateOptions& dates) const {
    if (!dates.empty()) {
      return as_times(dates);
    }
    Reading numbers = as_numbers();
    if (numbers.fitting == std::ssize(filled_) && !all_are(is_basic_date)) {
      return numbers;
    }
    Reading times = as_times(dates);
    return std::move(times.fitting > numbers.fitting || times.fits() ? times : numbers);
  }

  /// How to have the cells read as times, after a semicolon, or nothing if they were or no format is found.
  [[nodiscard]] std::string date_advice(const Reading& tried) const {
    const UnicodeTools* const unicode = column_.rules().unicode;
    const std::string advice = unicode == nullptr || tried.fitting == std::ssize(filled_)
                                   ? ""
                                   : unicode->date_advice(picked(levels_.spellings, filled_));
    return advice.empty() ? "" : "; " + advice + " reads the column as dates";
  }

 private:
  static constexpr std::array orders{DateOrder::day_first, DateOrder::month_first, DateOrder::year_first};

  static constexpr std::array order_fields{"", "DateOrder::day_first", "DateOrder::month_first",
                                           "DateOrder::year_first"};

  static std::string_view name_of_order(DateOrder order) {
    constexpr std::array<std::string_view, 4> names{"", "day-first", "month-first", "year-first"};
    return names.at(static_cast<std::size_t>(order));
  }

  /// As 20240131.
  static bool is_basic_date(const std::string& cell) {
    return cell.size() == 8 && (cell.starts_with("19") || cell.starts_with("20")) &&
           std::ranges::all_of(cell, is_ascii_digit);
  }

  /// As 2008/09, which would pass for a September.
  static bool is_season(const std::string& cell) {
    return cell.size() == 7 &&
           (number_in<int>(cell.substr(0, 4)).value_or(-2) + 1) % 100 == number_in<int>(cell.substr(5));
  }

  /// As 1.2.10, which would pass for a day of 2010.
  static bool is_version(const std::string& cell) { return cell.size() < 8 && std::ranges::count(cell, '.') == 2; }

  [[nodiscard]] bool all_are(bool (*is_such)(const std::string&)) const {
    return std::ranges::all_of(filled_, [&](Index level) { return is_such(at(levels_.spellings, level)); });
  }

  [[nodiscard]] bool has_decimal_commas() const {
    return column_.rules().has_decimal_commas &&
           !all_are([](const std::string& cell) { return cell.find(',') == std::string::npos; });
  }

  /// Where decimal commas are in use, 1.200 may be 1200.
  [[nodiscard]] bool may_part_thousands() const {
    return column_.rules().has_decimal_commas &&
           !all_are([](const std::string& cell) { return cell.find('.') == std::string::npos; }) &&
           all_are([](const std::string& cell) {
             const std::size_t point = cell.find('.');
             return point == std::string::npos ? cell.size() <= 3
                                               : point <= 3 && point + 4 == cell.size() && cell[0] != '0';
           });
  }

  [[nodiscard]] std::string blamed(Index level) const {
    return concat("the column ", excerpt(column_.name()), " has ", cited(column_, at(levels_.codes, level)));
  }

  [[nodiscard]] Reading read(const std::string& complaint,
                             FunctionRef<std::optional<Time>(const std::string&)> value_of) const {
    Reading reading{.values = std::vector<std::optional<Time>>(levels_.spellings.size())};
    for (const Index level : filled_) {
      const bool fits = (at(reading.values, level) = value_of(at(levels_.spellings, level))).has_value();
      reading.fitting += fits ? 1 : 0;
      if (!fits && reading.fits()) {
        reading.fault = concat(blamed(level), ", which ", complaint);
      }
    }
    if (filled_.empty()) {
      reading.fault = concat("the column ", excerpt(column_.name()), " has no values");
    }
    return reading;
  }

  [[nodiscard]] Reading in_order(DateOrder order, const DateOptions& dates) const {
    const bool are_seasons = filled_.size() > 1 && all_are(is_season);
    const bool is_given = dates.order != DateOrder::automatic;
    Reading reading = read(
        concat("is not a date", is_given ? " in the order " : "", name_of_order(dates.order)),
        [&](const std::string& cell) -> std::optional<Time> {
          const WrittenDate date(cell);
          // Nobody who writes 24-Feb-15 means the year 2024 without saying so.
          const DateOrder own = date.has_month_name() && !is_given ? DateOrder::day_first : order;
          return are_seasons || date.has_more() || (dates.empty() && is_version(cell)) ? std::nullopt : date.read(own);
        });
    reading.order = order;
    return reading;
  }

  [[nodiscard]] Reading in_usual_forms(const DateOptions& dates) const {
    std::vector<Reading> readings;
    for (const DateOrder order : orders) {
      if (dates.order == order || dates.order == DateOrder::automatic) {
        readings.push_back(in_order(order, dates));
      }
    }
    Reading reading = std::ranges::max(readings, {}, &Reading::fitting);
    std::erase_if(readings, [](const Reading& each) { return !each.fits(); });
    for (const Index level : reading.fits() ? filled_ : std::vector<Index>()) {
      if (const std::string doubt = doubt_about(level, readings); !doubt.empty()) {
        return {.fitting = reading.fitting, .fault = blamed(level) + doubt, .is_unclear = true};
      }
    }
    // An order that the dates did not show must not be forced on other dates.
    reading.order = readings.size() > 1 ? DateOrder::automatic : reading.order;
    return reading;
  }

  /// All of the `readings` fit.
  [[nodiscard]] std::string doubt_about(Index level, const std::vector<Reading>& readings) const {
    const auto day_in = [&](const Reading& reading) { return at(reading.values, level).value_or(Time()).days; };
    const double day = day_in(readings.front());
    if (std::ranges::any_of(readings, [&](const Reading& other) { return day_in(other) != day; })) {
      std::string list;
      for (const Reading& each : readings) {
        list += concat(list.empty() ? "" : " or ", name_of(Period::day, day_in(each)), " (`",
                       at(order_fields, static_cast<Index>(each.order)), "`)");
      }
      return ", which may be " + list;
    }
    const double next_year = days_of(std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now())) + 366;
    if (day > next_year && WrittenDate(at(levels_.spellings, level)).has_short_year()) {
      return ", whose century is unclear; write the years in full, or give a format (`format`), in which yy is "
             "from 80 years ago to 20 years ahead";
    }
    return "";
  }

  Column column_;
  Levels levels_;
  /// The levels that are no mark of a missing value.
  std::vector<Index> filled_;
};

}  // namespace kedge::detail
