#pragma once

// From the options and the metadata to the rows and columns of a regression.

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>
#include "kedge/core/ranking.hpp"

#include "kedge/corpus/corpus.hpp"
#include "kedge/effects/regression.hpp"
#include "kedge/metadata/typed_column.hpp"

namespace kedge::detail {

/// Its columns are a constant, those of the adjustments, and last those of `by`.
struct Design {
  static constexpr Index most_levels = 500;
  /// A number with more values than this is adjusted for by a curve.
  static constexpr Index most_plain_numbers = 12;

  /// Rows without `tokens` are left out.
  Design(const DocumentInfo& info, const std::vector<double>& tokens, const EffectOptions& options) {
    if (options.by.empty()) {
      throw ColumnError("effects need a column to compare (`by`)");
    }
    std::vector<std::string> names = options.adjust;
    names.push_back(options.by);
    std::vector<Index> rows = ids_in({0, std::ssize(tokens)});
    without_words = static_cast<Index>(std::erase_if(rows, [&](Index row) { return at(tokens, row) <= 0; }));
    const std::vector<DateOptions> dates = dates_for_each(info.metadata, names, options.dates);
    for (const std::string& name : names) {
      const Column& column = column_named(info.metadata, name);
      const Variable whole = variable_of(column, dates[variables.size()]);
      if (options.trend && &name == &names.back() && whole.kind == Variable::Kind::category) {
        const TypedColumn typed(column);
        require_fit(typed, typed.best({}), "a trend needs numbers or dates, but ");
      }
      without_value += static_cast<Index>(std::erase_if(rows, [&](Index row) { return at(whole.level_of, row) < 0; }));
      variables.push_back(whole);
    }
    std::set<std::pair<Index, Index>> seen;
    repeats = static_cast<Index>(std::erase_if(rows, [&](Index row) {
      return !info.originals.empty() && !seen.emplace(at(info.originals, row), at(by().level_of, row)).second;
    }));
    require(!rows.empty(), "no document has both a word that the model knows and a value for ", excerpts(names));
    for (Variable& variable : variables) {
      keep_levels_of(rows, variable);
      add_term(variable, &variable == &variables.back(), options);
    }
    add_observations(rows, tokens, clusters_of(info, options), options);
  }

  [[nodiscard]] const Variable& by() const { return variables.back(); }
  [[nodiscard]] Index columns() const { return terms.back().end_column(); }

  std::vector<Variable> variables;
  std::vector<RegressionTerm> terms;
  std::vector<Features> patterns;
  std::vector<Observation> observations;
  Index without_words = 0;
  Index without_value = 0;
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

  void add_term(const Variable& variable, bool is_by, const EffectOptions& options) {
    const Index levels = std::ssize(variable.levels);
    const bool is_category = variable.kind == Variable::Kind::category;
    const bool is_smooth =
        is_by ? options.trend : variable.kind == Variable::Kind::number && levels > most_plain_numbers;
    // Numbers with one slip would adjust for nearly every document on its own.
    require(is_by || variable.doubt.empty() || 2 * levels <= std::ssize(variable.level_of), variable.doubt);
    require(!is_smooth || levels > 1, "a trend needs two different values in the column ", excerpt(variable.name));
    require(is_smooth || levels <= most_levels, "the column ", excerpt(variable.name), " has ", levels,
            " levels, and the most is ", most_levels,
            is_category ? "" : "; fit a curve (`trend`), or group dates by a longer period (`period`)",
            variable.doubt.empty() ? "" : "; ", variable.doubt);
    terms.emplace_back(variable, is_smooth, terms.empty() ? 1 : columns());
  }

  /// For each row. A negative one is a cluster of its own.
  static std::vector<Index> clusters_of(const DocumentInfo& info, const EffectOptions& options) {
    if (options.cluster.empty()) {
      return info.sources.empty() ? info.originals : info.sources;
    }
    return Levels(column_named(info.metadata, options.cluster)).of_row;
  }

  void add_observations(const std::vector<Index>& rows, const std::vector<double>& tokens,
                        const std::vector<Index>& clusters, const EffectOptions& options) {
    std::map<std::vector<Index>, Index> known;
    std::vector<Index> levels(variables.size());
    for (const Index row : rows) {
      std::ranges::transform(variables, levels.begin(), [&](const Variable& each) { return at(each.level_of, row); });
      const auto [place, is_new] = known.try_emplace(levels, std::ssize(patterns));
      if (is_new) {
        Features& features = patterns.emplace_back(1, std::pair(Index{0}, 1.0));
        for (std::size_t i = 0; i < terms.size(); ++i) {
          terms[i].add_level(levels[i], features);
        }
      }
      const Index cluster = clusters.empty() || at(clusters, row) < 0 ? -1 - row : at(clusters, row);
      observations.push_back({row, place->second, cluster, options.weigh_documents_equally ? 1 : at(tokens, row)});
    }
  }
};

}  // namespace kedge::detail
