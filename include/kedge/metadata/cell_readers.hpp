// One cell as a number or a time.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include "kedge/metadata/metadata.hpp"
#include "kedge/metadata/written_date.hpp"

namespace kedge::detail {

inline std::optional<double> number_in_cell(std::string cell, bool has_decimal_comma) {
  if (has_decimal_comma) {
    std::ranges::replace(cell, ',', '.');
  }
  const std::optional<double> number = number_in<double>(std::string_view(cell).substr(cell.starts_with('+') ? 1 : 0));
  return number && std::isfinite(*number) ? number : std::nullopt;
}

/// Reads a count of units from a day, within the range that makes it likely to be a time.
inline TimeReader counted_time_reader(double units_a_day, double first_day, double least, double most) {
  return [=](std::string_view cell) -> std::optional<Time> {
    const double count = number_in_cell(std::string(cell), true).value_or(0);
    if (std::abs(count) < least || std::abs(count) > most) {
      return std::nullopt;
    }
    return Time{first_day + count / units_a_day, Period::hour};
  };
}

inline TimeReader formatted_time_reader(const DateOptions& dates, const CellRules& rules) {
  require(dates.order == DateOrder::automatic, "a date's format (`format`) gives its order, so it excludes `order`");
  if (dates.format == "unix") {
    return counted_time_reader(864e2, 0, 1e7, 1e10);
  }
  if (dates.format == "unix-ms") {
    return counted_time_reader(864e5, 0, 1e10, 1e13);
  }
  if (dates.format == "excel") {
    return counted_time_reader(1, days_of(1899, 12, 30).value_or(0), 3e3, 1.2e5);  // a smaller number is a year
  }
  require(rules.unicode != nullptr, "the format ", excerpt(dates.format),
          " needs ICU; make the column with kedge::unicode_cells(), from kedge::text");
  return rules.unicode->time_reader(dates);
}

/// Reads a cell by itself. Without an order, a date that would differ by it is not read.
inline TimeReader time_reader(const DateOptions& dates, const CellRules& rules) {
  if (!dates.format.empty()) {
    return formatted_time_reader(dates, rules);
  }
  return [order = dates.order](std::string_view cell) -> std::optional<Time> {
    const WrittenDate date(cell);
    if (order != DateOrder::automatic) {
      return date.read(order);
    }
    const std::optional<Time> day_first = date.read(DateOrder::day_first);
    const std::optional<Time> month_first = date.read(DateOrder::month_first);
    if (day_first && month_first && day_first != month_first) {
      return std::nullopt;
    }
    return day_first ? day_first : month_first;
  };
}

}  // namespace kedge::detail
