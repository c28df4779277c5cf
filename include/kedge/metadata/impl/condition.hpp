#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "kedge/metadata/typed_column.hpp"
#include "kedge/metadata/variable.hpp"

namespace kedge {
namespace detail {

/// In the order of `Comparison`.
inline constexpr std::array<std::string_view, 5> comparison_signs{"=", "<", "<=", ">", ">="};

/// Tells which rows of one column meet a condition.
class ColumnTest {
 public:
  ColumnTest(const Column& column, const DateOptions& dates)
      : column_(column),
        typed_(column),
        dates_(dates_suiting(typed_, {dates.order, Period::automatic, dates.format, dates.language})),
        reading_(typed_.best(dates_)) {}

  /// Whatever it excludes.
  [[nodiscard]] std::vector<bool> rows_meeting(const Condition& condition) const {
    const std::string value = column_.rules().spelling(condition.value);
    const std::vector<bool> is_met =
        condition.comparison == Comparison::equal ? levels_equal_to(value) : levels_beyond(value, condition);
    std::vector<bool> rows;
    for (const Index level : typed_.levels().of_row) {
      rows.push_back(level < 0 ? value.empty() : at(is_met, level));
    }
    // A value that no row has is most likely mistyped.
    const std::span spellings(typed_.levels().spellings);
    require(condition.comparison != Comparison::equal || std::ranges::count(rows, true) > 0, "no row has ",
            excerpt(value), " in the column ", excerpt(column_.name()), " (`where`), whose first values are ",
            excerpts(spellings.first(std::min<std::size_t>(spellings.size(), 8))));
    return rows;
  }

 private:
  /// A program that has only floating point writes 3 as 3.0.
  static std::string_view without_zeros(std::string_view number) {
    const std::size_t point = number.find_last_not_of('0');
    return point != std::string_view::npos && number[point] == '.' ? number.substr(0, point) : number;
  }

  /// From the first position that a value stands for, up to the next.
  [[nodiscard]] std::optional<std::pair<double, double>> span_of(const std::string& value) const {
    if (kind_of(reading_) == Variable::Kind::number) {
      const std::optional<double> number = number_in_cell(value, column_.rules().has_decimal_commas);
      return number ? std::optional(std::pair(*number, std::nextafter(*number, HUGE_VAL))) : std::nullopt;
    }
    std::optional<Time> time = dates_.format.empty() ? std::nullopt : time_reader(dates_, column_.rules())(value);
    if (!time && !WrittenDate(value).has_more()) {
      time = time_reader({reading_.order}, {})(value);
    }
    return time ? std::optional(std::pair(time->days, end_of(*time))) : std::nullopt;
  }

  [[nodiscard]] std::vector<bool> levels_within(double begin, double end) const {
    std::vector<bool> is_met;
    is_met.reserve(reading_.values.size());
    for (const std::optional<Time>& each : reading_.values) {
      is_met.push_back(each && each->days >= begin && each->days < end);
    }
    return is_met;
  }

  [[nodiscard]] std::vector<bool> levels_equal_to(const std::string& value) const {
    if (const auto span = kind_of(reading_) == Variable::Kind::date ? span_of(value) : std::nullopt) {
      return levels_within(span->first, span->second);
    }
    const std::vector<std::string>& spellings = typed_.levels().spellings;
    const bool goes_by_value = kind_of(reading_) == Variable::Kind::number;
    std::vector<bool> is_met;
    is_met.reserve(spellings.size());
    for (const std::string& spelling : spellings) {
      is_met.push_back(goes_by_value ? without_zeros(spelling) == without_zeros(value) : spelling == value);
    }
    return is_met;
  }

  [[nodiscard]] std::vector<bool> levels_beyond(const std::string& value, const Condition& condition) const {
    require_fit(typed_, reading_,
                concat("the condition ", excerpt(to_string(condition)), " needs numbers or dates, but "));
    const std::optional<std::pair<double, double>> span = span_of(value);
    if (!span) {
      fail("the column ", excerpt(column_.name()), " holds ",
           kind_of(reading_) == Variable::Kind::date ? "dates" : "numbers", ", but the condition (`where`) has ",
           excerpt(value));
    }
    switch (condition.comparison) {
      case Comparison::less:
        return levels_within(-HUGE_VAL, span->first);
      case Comparison::at_most:
        return levels_within(-HUGE_VAL, span->second);
      case Comparison::greater:
        return levels_within(span->second, HUGE_VAL);
      default:
        return levels_within(span->first, HUGE_VAL);
    }
  }

  Column column_;
  TypedColumn typed_;
  DateOptions dates_;
  Reading reading_;
};

KEDGE_FUNC std::vector<Index> rows_where(const Metadata& metadata, const std::vector<Condition>& conditions,
                                         const DateOptions& dates) {
  std::vector<std::vector<bool>> demands;
  std::map<Index, std::size_t> alternatives;
  std::map<Index, ColumnTest> tests;
  for (const Condition& condition : conditions) {
    const Index place = place_of_column(metadata, condition.column);
    const std::vector<bool> is_met =
        tests.try_emplace(place, at(metadata, place), dates).first->second.rows_meeting(condition);
    const bool is_alternative = condition.comparison == Comparison::equal && !condition.excludes;
    const std::size_t demand =
        is_alternative ? alternatives.try_emplace(place, demands.size()).first->second : demands.size();
    demands.resize(std::max(demands.size(), demand + 1), std::vector<bool>(is_met.size()));
    for (std::size_t row = 0; row < is_met.size(); ++row) {
      demands[demand][row] = demands[demand][row] || is_met[row] != condition.excludes;
    }
  }
  std::vector<Index> rows;
  for (Index row = 0; row < metadata.front().rows(); ++row) {
    if (std::ranges::all_of(demands, [&](const std::vector<bool>& passes) { return at(passes, row); })) {
      rows.push_back(row);
    }
  }
  require(!rows.empty(), "no row meets all the conditions (`where`)");
  return rows;
}

KEDGE_FUNC std::vector<std::string> described(const std::vector<Condition>& conditions) {
  std::vector<std::string> texts(conditions.size());
  std::ranges::transform(conditions, texts.begin(), [](const Condition& each) { return to_string(each); });
  return texts;
}

}  // namespace detail

KEDGE_FUNC Condition parse_condition(std::string_view text) {
  // A heading may hold < or >, so the first = decides if there is one.
  const std::size_t last = text.find('=') != std::string_view::npos ? text.find('=') : text.find_first_of("<>");
  detail::require(last != std::string_view::npos && last > 0,
                  "a condition is COLUMN=VALUE, or has !=, <, <=, > or >= for the =, got ", detail::excerpt(text));
  const bool has_two = text[last] == '=' && std::string_view("!<>").find(text[last - 1]) != std::string_view::npos;
  const std::string_view sign = text.substr(last - (has_two ? 1 : 0), has_two ? 2 : 1);
  const auto place = std::ranges::find(detail::comparison_signs, sign) - detail::comparison_signs.begin();
  return {std::string(text.substr(0, last + 1 - sign.size())), std::string(text.substr(last + 1)),
          sign == "!=", sign == "!=" ? Comparison::equal : static_cast<Comparison>(place)};
}

KEDGE_FUNC std::string to_string(const Condition& condition) {
  const bool is_unequal = condition.excludes && condition.comparison == Comparison::equal;
  return detail::concat(condition.excludes && !is_unequal ? "not " : "", condition.column, is_unequal ? " !" : " ",
                        detail::comparison_signs.at(static_cast<std::size_t>(condition.comparison)), ' ',
                        condition.value);
}

}  // namespace kedge
