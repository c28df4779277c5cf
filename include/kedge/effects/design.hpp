#pragma once

// The rows and columns of a regression.

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "kedge/core/ranking.hpp"
#include "kedge/effects/regression.hpp"
#include "kedge/effects/study.hpp"

namespace kedge::detail {

/// Some rows of a study. Its columns are a constant, those of the adjustments, and last those of `by`.
struct Design {
  /// A number with more values than this is adjusted for by a curve.
  static constexpr Index most_plain_numbers = 12;
  static constexpr Index most_points = 120;

  Design(const Study& study, std::vector<Index> rows, const DocumentFacts& facts, bool is_trend)
      : by(study.variables.back()) {
    std::set<std::pair<Index, Index>> seen;
    const auto is_repeat = [&](Index row) {
      const Index holder = at(facts.holder, row);
      return holder != row &&
             (at(by.level_of, holder) == at(by.level_of, row) || !seen.emplace(holder, at(by.level_of, row)).second);
    };
    repeats = static_cast<Index>(std::erase_if(rows, is_repeat));
    require(!rows.empty(), "no document is left");
    keep_levels_of(rows, by);
    if (is_trend) {
      join_thin_points(rows, study.clusters);
    }
    std::vector<Variable> variables(study.variables.begin(), study.variables.end() - 1);
    for (Variable& variable : variables) {
      keep_levels_of(rows, variable);
      // Numbers with one slip would adjust for nearly every document on its own.
      require(variable.doubt.empty() || 2 * variable.levels.size() <= variable.level_of.size(), variable.doubt);
      add_term(variable, variable.kind == Variable::Kind::number && std::ssize(variable.levels) > most_plain_numbers);
    }
    add_term(variables.emplace_back(by), false);
    add_observations(rows, variables, study);
  }

  [[nodiscard]] Index columns() const { return terms.back().end_column(); }
  [[nodiscard]] Index levels() const { return std::ssize(by.levels); }
  [[nodiscard]] Index level_of(const Observation& each) const { return at(by.level_of, each.row); }

  /// Calls `visit` with the observations of each cluster in a level.
  template <class Visit>
  void for_each_cluster(Index level, const Visit& visit) const {
    const std::span<const Observation> all = slice(std::span(observations), at(members, level));
    for (std::size_t begin = 0, end = 0; begin < all.size(); begin = end) {
      while (end < all.size() && all[end].cluster == all[begin].cluster) {
        ++end;
      }
      visit(all.subspan(begin, end - begin));
    }
  }

  [[nodiscard]] bool is_one_cluster(Index level) const {
    return at(observations, at(members, level).begin).cluster == at(observations, at(members, level).end - 1).cluster;
  }

  Variable by;
  std::vector<RegressionTerm> terms;
  std::vector<Features> patterns;
  /// By level, and then by cluster.
  std::vector<Observation> observations;
  /// Each level's observations, and its part of all the weight.
  std::vector<Range> members;
  Row<double> parts;
  /// Within a level.
  Index repeats = 0;

 private:
  static void keep_levels_of(const std::vector<Index>& rows, Variable& variable) {
    std::vector<Index> used = picked(variable.level_of, rows);
    sort_distinct(used);
    const std::vector<Index> places = positions_in(used, std::ssize(variable.levels));
    variable.levels = picked(variable.levels, used);
    variable.positions = picked(variable.positions, used);
    for (Index& level : variable.level_of) {
      level = level < 0 ? level : at(places, level);
    }
  }

  /// A point of a trend needs two clusters to show its noise.
  void join_thin_points(const std::vector<Index>& rows, const std::vector<Index>& clusters) {
    require(levels() > 1, "a trend needs two different values in the column ", excerpt(by.name));
    std::vector<std::pair<Index, Index>> cells;
    cells.reserve(rows.size());
    for (const Index row : rows) {
      cells.emplace_back(at(by.level_of, row), at(clusters, row));
    }
    sort_distinct(cells);
    std::vector<double> sizes(by.levels.size());
    for (const auto& [level, cluster] : cells) {
      ++at(sizes, level);
    }
    if (const std::vector<Range> runs = even_runs(sizes, most_points, 2); runs.size() > 1) {
      join_levels(by, sizes, runs, false);
    }
  }

  void add_term(const Variable& variable, bool is_smooth) {
    require(is_smooth || std::ssize(variable.levels) <= Study::most_levels, "the column ", excerpt(variable.name),
            " has ", variable.levels.size(), " levels, and the most is ", Study::most_levels,
            variable.kind == Variable::Kind::category
                ? ""
                : "; fit a curve (`trend`), or group dates by a longer period (`period`)",
            variable.doubt.empty() ? "" : "; ", variable.doubt);
    terms.emplace_back(variable, is_smooth, terms.empty() ? 1 : columns());
  }

  void add_observations(const std::vector<Index>& rows, const std::vector<Variable>& variables, const Study& study) {
    std::map<std::vector<Index>, Index> known;
    std::vector<Index> values(variables.size());
    for (const Index row : rows) {
      std::ranges::transform(variables, values.begin(), [&](const Variable& each) { return at(each.level_of, row); });
      const auto [place, is_new] = known.try_emplace(values, std::ssize(patterns));
      if (is_new) {
        Features& features = patterns.emplace_back(1, std::pair(Index{0}, 1.0));
        for (std::size_t i = 0; i < terms.size(); ++i) {
          terms[i].add_level(values[i], features);
        }
      }
      observations.push_back({row, place->second, at(study.clusters, row), at(study.weights, row)});
    }
    std::ranges::sort(observations, {},
                      [&](const Observation& each) { return std::tuple(level_of(each), each.cluster, each.row); });
    parts.setZero(levels());
    for (Index i = 0; const Observation& each : observations) {
      members.resize(to_size(level_of(each) + 1), {i, i});
      members.back().end = ++i;
      parts[level_of(each)] += each.weight;
    }
    parts /= parts.sum();
  }
};

}  // namespace kedge::detail
