#pragma once

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "kedge/metadata/typed_column.hpp"

namespace kedge {
namespace detail {

KEDGE_FUNC bool is_naturally_before(std::string_view a, std::string_view b) {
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

KEDGE_FUNC Variable::Kind kind_of(const Reading& reading) {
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

KEDGE_FUNC void require_fit(const TypedColumn& column, const Reading& reading, std::string_view need) {
  if (!reading.fits()) {
    fail(need, reading.fault, reading.is_unclear ? "" : column.date_advice(reading));
  }
}

inline constexpr std::string_view dates_are_asked = "`period`, `order` and `format` are for dates, but ";

KEDGE_FUNC DateOptions dates_suiting(const TypedColumn& column, DateOptions dates) {
  for (; !dates.empty(); dates = dates.format.empty() ? DateOptions() : DateOptions{.period = dates.period}) {
    const Reading times = column.as_times(dates);
    if (times.fits() || (column.nearly_fits(times) && !column.as_numbers().fits())) {
      return dates;
    }
  }
  return {};
}

}  // namespace detail

KEDGE_FUNC Variable variable_of(const Column& column, const DateOptions& dates) {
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
    const std::string advice = typed.date_advice(reading);
    const bool is_in_doubt = typed.nearly_fits(reading) || typed.looks_like_amounts() || !advice.empty();
    variable.doubt = is_in_doubt ? reading.fault + advice : "";
    reading = as_categories(typed.levels());
  }
  place_levels(typed.levels(), reading, variable);
  return variable;
}

KEDGE_FUNC std::vector<DateOptions> dates_for_each(const Metadata& metadata, const std::vector<std::string>& names,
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
      const detail::Reading reading = column.as_times(dates);
      faults += detail::concat(faults.empty() ? "" : ", and ", reading.fault, column.date_advice(reading));
    }
    detail::fail(detail::dates_are_asked, faults.empty() ? "no column is named" : faults);
  }
  return suiting;
}

}  // namespace kedge
