#include "column_flags.hpp"

#include <algorithm>
#include <map>

namespace kedge::cli {
namespace {

/// Those whose dates are grouped, if they have any.
std::vector<std::string> grouped_columns(const Arguments& arguments) {
  std::vector<std::string> names;
  const EffectArguments& effects = arguments.effects;
  for (const auto* more : {&effects.by, &effects.trends, &effects.adjust, &arguments.fit.covariates}) {
    names.insert(names.end(), more->begin(), more->end());
  }
  if (!effects.within.empty()) {
    names.push_back(effects.within);
  }
  return names;
}

}  // namespace

std::vector<Condition> conditions_of(const CorpusArguments& arguments) {
  std::vector<Condition> conditions(arguments.where.size());
  check_usage([&] { std::ranges::transform(arguments.where, conditions.begin(), parse_condition); });
  return conditions;
}

DateOptions date_options_of(const CorpusArguments& arguments) {
  static const std::map<std::string, DateOrder> orders{{"", DateOrder::automatic},
                                                       {"day-first", DateOrder::day_first},
                                                       {"month-first", DateOrder::month_first},
                                                       {"year-first", DateOrder::year_first}};
  static const std::map<std::string, Period> periods{
      {"", Period::automatic},  {"hour", Period::hour},       {"day", Period::day},  {"week", Period::week},
      {"month", Period::month}, {"quarter", Period::quarter}, {"year", Period::year}};
  const DateArguments& dates = arguments.dates;
  return {orders.at(dates.order), periods.at(dates.period), dates.format,
          dates.format.empty() ? "" : arguments.text.language};
}

void check_date_flags(const Arguments& arguments) {
  const DateOptions dates = date_options_of(arguments.corpus);
  if (!grouped_columns(arguments).empty() || dates.empty()) {
    return;
  }
  if (dates.period != Period::automatic) {
    throw UsageError("--period needs a column of dates in --by, --trend, --adjust or --covariate");
  }
  if (arguments.corpus.where.empty() && arguments.fit.smooth_time.empty()) {
    throw UsageError("--date-order and --date-format need a column of dates, as in --by, --trend or --where");
  }
}

void check_columns(const Arguments& arguments, const Metadata& metadata) {
  std::vector<std::string> names = grouped_columns(arguments);
  names.insert(names.end(), arguments.show.begin(), arguments.show.end());
  if (!arguments.effects.cluster.empty()) {
    names.push_back(arguments.effects.cluster);
  }
  for (const std::string& name : names) {
    static_cast<void>(column_named(metadata, name));
  }
  static_cast<void>(SharedDates(arguments, metadata));
}

std::vector<std::string> SharedDates::columns_of(const Arguments& arguments) {
  std::vector<std::string> names = grouped_columns(arguments);
  if (arguments.corpus.dates.period.empty()) {
    for (const Condition& condition : conditions_of(arguments.corpus)) {
      names.push_back(condition.column);
    }
  }
  return names;
}

SharedDates::SharedDates(const Arguments& arguments, const Metadata& metadata)
    : given_(date_options_of(arguments.corpus)), names_(columns_of(arguments)) {
  if (given_.empty()) {
    return;
  }
  try {
    suiting_ = dates_for_each(metadata, names_, given_);
  } catch (const Error&) {
    // Time stamps are no column, and `time_order` says whether the flags suit them.
    if (arguments.fit.smooth_time.empty() || given_.period != Period::automatic) {
      throw;
    }
  }
}

DateOptions SharedDates::for_columns(const std::vector<std::string>& columns) const {
  DateOptions found;
  for (std::size_t i = 0; i < suiting_.size(); ++i) {
    if (found != given_ && !suiting_[i].empty() && std::ranges::count(columns, names_[i]) > 0) {
      found = suiting_[i];
    }
  }
  return found;
}

}  // namespace kedge::cli
