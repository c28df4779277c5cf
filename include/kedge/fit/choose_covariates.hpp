#pragma once

// From the names in the options to the levels and knots of a model's covariates.

#include <algorithm>
#include <string>
#include <vector>

#include "kedge/inference/covariates.hpp"

namespace kedge::detail {

inline Covariate covariate_of(const Column& column, const DateOptions& dates) {
  constexpr Index most_knots = 12;
  const Variable variable = variable_of(column, dates);
  const Index levels = std::ssize(variable.levels);
  require(levels > 0, "the covariate ", excerpt(column.name()), " is empty in every document; leave it out");
  Covariate covariate{column.name(), variable.kind};
  if (variable.kind == Variable::Kind::category) {
    const Index known = column.rows() - std::count(variable.level_of.begin(), variable.level_of.end(), -1);
    require(2 * levels <= known, "the covariate ", excerpt(column.name()), " has ", levels, " categories for ", known,
            " documents, so it would tell each document its own topics; choose a column whose values recur",
            variable.doubt.empty() ? "" : "; ", variable.doubt);
    covariate.levels = variable.levels;
    std::ranges::sort(covariate.levels);
    return covariate;
  }
  const Index gaps = std::min(levels, most_knots) - 1;
  for (Index k = 0; k <= gaps; ++k) {
    const Index level = k == 0 ? 0 : (k * (levels - 1) + gaps / 2) / gaps;
    covariate.levels.push_back(at(variable.levels, level));
    covariate.knots.push_back(at(variable.positions, level));
  }
  if (variable.kind == Variable::Kind::date) {
    covariate.dates = {variable.order, variable.period, dates.format, dates.format.empty() ? "" : dates.language};
  }
  return covariate;
}

[[gnu::noinline]] inline std::vector<Covariate> choose_covariates(const Metadata& metadata,
                                                                  const std::vector<std::string>& names,
                                                                  const DateOptions& dates) {
  std::vector<Covariate> chosen;
  const std::vector<DateOptions> own_dates = dates_for_each(metadata, names, dates);
  for (const std::string& name : names) {
    const Column& column = column_named(metadata, name);
    require(std::ranges::count(chosen, column.name(), &Covariate::name) == 0, "covariates has the column ",
            excerpt(column.name()), " twice; name it once");
    chosen.push_back(covariate_of(column, own_dates[chosen.size()]));
  }
  return chosen;
}

}  // namespace kedge::detail
