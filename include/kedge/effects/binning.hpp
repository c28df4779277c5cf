#pragma once

// Fewer levels for a column of numbers or dates.

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <numeric>
#include <string>
#include <vector>

#include "kedge/core/range.hpp"
#include "kedge/metadata/variable.hpp"

namespace kedge::detail {

/// Dates, or whole numbers that look like years.
inline bool is_time(const Variable& variable) {
  const auto is_year = [](double value) { return value >= 1500 && value <= 2100 && value == std::floor(value); };
  return variable.kind == Variable::Kind::date ||
         (variable.kind == Variable::Kind::number && std::ranges::all_of(variable.positions, is_year));
}

/// Divides the levels into at most `most` runs of about equal size, each with at least `least`. Where that can be done
/// without joining any, each level is a run.
inline std::vector<Range> even_runs(const std::vector<double>& sizes, Index most, double least) {
  std::vector<Range> runs;
  double left = std::accumulate(sizes.begin(), sizes.end(), 0.0);
  double held = 0;
  for (Index level = 0, levels = std::ssize(sizes); level < levels; ++level) {
    const Index free = most - std::ssize(runs);
    const bool is_full =
        held >= least && left >= least && free > 0 &&
        (levels <= most || held + at(sizes, level) / 2 > (held + left) / static_cast<double>(free + 1));
    if (runs.empty() || is_full) {
      runs.push_back({level, level});
      held = 0;
    }
    ++runs.back().end;
    held += at(sizes, level);
    left -= at(sizes, level);
  }
  return runs;
}

/// Makes each run one level, which lies at its median. It is named by that too, or else by its ends.
inline void join_levels(Variable& variable, const std::vector<double>& sizes, const std::vector<Range>& runs,
                        bool names_ends) {
  const auto end_name = [&](Index level) {
    constexpr std::size_t long_number = 14;
    const std::string& name = at(variable.levels, level);
    return name.size() < long_number ? name : concat(std::setprecision(7), at(variable.positions, level));
  };
  std::vector<Index> run_of;
  for (Index r = 0; r < std::ssize(runs); ++r) {
    const Range run = at(runs, r);
    Index middle = run.begin;
    double left = std::accumulate(sizes.begin() + run.begin, sizes.begin() + run.end, 0.0) / 2 - at(sizes, middle);
    for (; left > 0; left -= at(sizes, middle)) {
      ++middle;
    }
    at(variable.levels, r) = names_ends && run.size() > 1 ? end_name(run.begin) + " to " + end_name(run.end - 1)
                                                          : std::string(at(variable.levels, middle));
    at(variable.positions, r) = at(variable.positions, middle);
    run_of.resize(to_size(run.end), r);
  }
  variable.levels.resize(runs.size());
  variable.positions.resize(runs.size());
  for (Index& level : variable.level_of) {
    level = level < 0 ? level : at(run_of, level);
  }
}

/// Groups numbers into `bins` ranges. If that is 0, it does so only with more than `most` values, or with many that
/// hardly repeat.
inline void bin_numbers(Variable& variable, Index bins, Index most) {
  constexpr Index usual_bins = 5;
  constexpr Index few_values = 12;
  std::vector<double> sizes(variable.levels.size());
  Index rows = 0;
  for (const Index level : variable.level_of) {
    if (level >= 0) {
      ++at(sizes, level);
      ++rows;
    }
  }
  const Index values = std::ssize(sizes);
  const bool are_too_many = values > most || (values > few_values && 2 * values > rows && !is_time(variable));
  if (variable.kind == Variable::Kind::number && (bins > 0 || are_too_many)) {
    join_levels(variable, sizes, even_runs(sizes, bins > 0 ? bins : usual_bins, 1), true);
  }
}

}  // namespace kedge::detail
