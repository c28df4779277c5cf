#pragma once

// From the names in the options to the levels and knots of a model's covariates.

#include <algorithm>
#include <string>
#include <vector>

#include "kedge/model/covariates.hpp"

namespace kedge::detail {

/// The only order in which all of a column's dates can be read, if there is one.
inline DateOrder order_shown_by(const Column& column) {
  bool is_day_first = true;
  bool is_month_first = true;
  for (const auto& [code, value] : present_values(column, false)) {
    is_day_first = is_day_first && day_in(value, DateOrder::day_first);
    is_month_first = is_month_first && day_in(value, DateOrder::month_first);
  }
  if (is_day_first == is_month_first) {
    return DateOrder::automatic;
  }
  return is_day_first ? DateOrder::day_first : DateOrder::month_first;
}

inline Covariate covariate_of(const Column& column, const DateOptions& dates) {
  constexpr Index most_knots = 12;
  const Variable variable = variable_of(column, dates);
  const Index levels = std::ssize(variable.levels);
  require(levels > 0, "the covariate ", excerpt(column.name()), " is empty in every document; leave it out");
  Covariate covariate{column.name(), variable.kind};
  if (variable.kind == Variable::Kind::category) {
    const Index known = column.rows() - std::count(variable.level_of.begin(), variable.level_of.end(), -1);
    require(2 * levels <= known, "the covariate ", excerpt(column.name()), " has ", levels, " categories for ", known,
            " documents, so it would tell each document its own topics; choose a column whose values recur");
    covariate.levels = variable.levels;
    return covariate;
  }
  const Index gaps = std::min(levels, most_knots) - 1;
  for (Index k = 0; k <= gaps; ++k) {
    const Index level = k == 0 ? 0 : (k * (levels - 1) + gaps / 2) / gaps;
    covariate.levels.push_back(at(variable.levels, level));
    covariate.knots.push_back(at(variable.positions, level));
  }
  if (variable.kind == Variable::Kind::date) {
    covariate.dates = {dates.order == DateOrder::automatic ? order_shown_by(column) : dates.order, variable.period};
  }
  return covariate;
}

[[gnu::noinline]] inline std::vector<Covariate> choose_covariates(const Metadata& metadata,
                                                                  const std::vector<std::string>& names,
                                                                  const DateOptions& dates) {
  std::vector<Covariate> chosen;
  for (const std::string& name : names) {
    const Column& column = column_named(metadata, name);
    require(std::ranges::count(chosen, column.name(), &Covariate::name) == 0, "covariates has the column ",
            excerpt(column.name()), " twice; name it once");
    chosen.push_back(covariate_of(column, dates));
  }
  return chosen;
}

}  // namespace kedge::detail
