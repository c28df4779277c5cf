// A column of text, read as categories, numbers or dates.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <numeric>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "kedge/metadata/typed_column.hpp"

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

/// Runs of digits go by their value, so "v9" is before "v10", and case comes last.
inline bool is_naturally_before(std::string_view a, std::string_view b) {
  const auto take_run = [](std::string_view& text) {
    if (!is_ascii_digit(text.front())) {
      const char c = ascii_lower(std::exchange(text, text.substr(1)).front());
      return std::tuple(static_cast<unsigned char>(c), std::size_t{0}, std::string_view());
    }
    std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_ascii_digit));
    text.remove_prefix(digits.size());
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
    return std::tuple(static_cast<unsigned char>('0'), digits.size(), digits);
  };
  std::string_view rest_a = a;
  std::string_view rest_b = b;
  while (!rest_a.empty() && !rest_b.empty()) {
    if (const auto order = take_run(rest_a) <=> take_run(rest_b); order != 0) {
      return order < 0;
    }
  }
  return rest_a.size() != rest_b.size() ? rest_a.empty() : a < b;
}

inline Period shortest_period(const Reading& times) {
  constexpr std::size_t most_groups = 60;
  Period coarsest = Period::hour;
  const auto groups = [&](Period period) {
    std::set<double> starts;
    for (const std::optional<Time>& time : times.values) {
      if (time) {
        starts.insert(start_of(period, time->days));
        coarsest = std::max(coarsest, time->precision, is_shorter);
      }
    }
    return starts.size();
  };
  if (groups(Period::day) == 1 && coarsest == Period::hour && groups(Period::hour) > 1) {
    return Period::hour;
  }
  for (const Period usual : {Period::day, Period::month}) {
    if (const Period period = std::max(usual, coarsest, is_shorter); groups(period) <= most_groups) {
      return period;
    }
  }
  return Period::year;
}

/// Each level's place in the natural order, as if it were a number.
inline Reading as_categories(const Levels& levels) {
  std::vector<Index> order(levels.spellings.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, is_naturally_before,
                    [&](Index level) -> std::string_view { return at(levels.spellings, level); });
  Reading reading{.values = std::vector<std::optional<Time>>(order.size())};
  for (double place = 0; const Index level : order) {
    at(reading.values, level) = Time{place++, Period::automatic};
  }
  return reading;
}

inline Variable::Kind kind_of(const Reading& reading) {
  const auto is_time = [](const std::optional<Time>& value) { return value && value->precision != Period::automatic; };
  if (!reading.fits()) {
    return Variable::Kind::category;
  }
  return std::ranges::any_of(reading.values, is_time) ? Variable::Kind::date : Variable::Kind::number;
}

/// Fills in the levels, once the kind and the period are known.
inline void place_levels(const Levels& levels, const Reading& reading, Variable& variable) {
  const bool is_date = variable.kind == Variable::Kind::date;
  std::map<double, std::vector<Index>> levels_at;
  for (Index level = 0; const std::optional<Time>& value : reading.values) {
    if (value) {
      levels_at[is_date ? start_of(variable.period, value->days) : value->days].push_back(level);
    }
    ++level;
  }
  std::vector<Index> places(levels.spellings.size(), -1);
  for (const auto& [position, members] : levels_at) {
    std::ranges::for_each(members, [&](Index level) { at(places, level) = std::ssize(variable.levels); });
    variable.positions.push_back(position);
    variable.levels.push_back(is_date ? name_of(variable.period, position) : at(levels.spellings, members.front()));
  }
  for (const Index level : levels.of_row) {
    variable.level_of.push_back(level < 0 ? -1 : at(places, level));
  }
}

/// Throws unless the reading fits. `need` says what asks for it.
inline void require_fit(const TypedColumn& column, const Reading& reading, std::string_view need) {
  if (!reading.fits()) {
    fail(need, reading.fault, reading.is_unclear ? "" : column.date_advice());
  }
}

inline constexpr std::string_view dates_are_asked = "`period`, `order` and `format` are for dates, but ";

/// What of `dates` suits the column. One that has only a few slips takes them all, so that those are reported.
inline DateOptions dates_suiting(const TypedColumn& column, DateOptions dates) {
  for (; !dates.empty(); dates = dates.format.empty() ? DateOptions() : DateOptions{.period = dates.period}) {
    const Reading times = column.as_times(dates);
    if (times.fits() || (column.nearly_fits(times) && !column.as_numbers().fits())) {
      return dates;
    }
  }
  return {};
}

}  // namespace detail

/// Reads a column as numbers or as dates if every cell fits, and otherwise as categories. Throws if `dates` say
/// anything and the column holds no dates, or if its dates can be read in several ways.
inline Variable variable_of(const Column& column, const DateOptions& dates = {}) {
  using namespace detail;
  const TypedColumn typed(column);
  Reading reading = typed.best(dates);
  if (!dates.empty() || reading.is_unclear) {
    require_fit(typed, reading, typed.nearly_fits(reading) ? "" : dates_are_asked);
  }
  Variable variable{.name = column.name(), .kind = kind_of(reading)};
  if (variable.kind == Variable::Kind::date) {
    variable.period = dates.period == Period::automatic ? shortest_period(reading) : dates.period;
    variable.order = reading.order;
  } else if (variable.kind == Variable::Kind::category) {
    const std::string advice = typed.date_advice();
    const bool is_in_doubt = typed.nearly_fits(reading) || typed.looks_like_amounts() || !advice.empty();
    variable.doubt = is_in_doubt ? reading.fault + advice : "";
    reading = as_categories(typed.levels());
  }
  place_levels(typed.levels(), reading, variable);
  return variable;
}

/// Shares one set of `dates` among several columns. Returns, for each of the `names`, those that suit it, which are
/// none for a column that holds no dates. Throws if they suit no column.
inline std::vector<DateOptions> dates_for_each(const Metadata& metadata, const std::vector<std::string>& names,
                                               const DateOptions& dates) {
  std::vector<DateOptions> suiting;
  suiting.reserve(names.size());
  for (const std::string& name : names) {
    const Column& column = column_named(metadata, name);
    suiting.push_back(dates.empty() ? dates : detail::dates_suiting(detail::TypedColumn(column), dates));
  }
  if (!dates.empty() && std::ranges::count(suiting, dates) == 0) {
    std::string faults;
    for (const std::string& name : names) {
      const detail::TypedColumn column(column_named(metadata, name));
      faults += detail::concat(faults.empty() ? "" : ", and ", column.as_times(dates).fault, column.date_advice());
    }
    detail::fail(detail::dates_are_asked, faults.empty() ? "no column is named" : faults);
  }
  return suiting;
}

}  // namespace kedge
