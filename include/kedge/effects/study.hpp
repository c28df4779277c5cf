#pragma once

// From the options and the metadata to each document's levels, cluster and weight.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "kedge/corpus/corpus.hpp"
#include "kedge/effects/binning.hpp"
#include "kedge/effects/document_shares.hpp"
#include "kedge/effects/terms.hpp"
#include "kedge/effects/types.hpp"
#include "kedge/metadata/typed_column.hpp"

namespace kedge::detail {

/// The documents that take part, and their values.
struct Study {
  static constexpr Index most_levels = 500;
  static constexpr Index most_strata = 50;

  Study(const DocumentInfo& info, const DocumentFacts& facts, const EffectOptions& options)
      : rows(ids_in({0, std::ssize(facts.tokens)})) {
    if (options.by.empty()) {
      throw ColumnError("effects need a column to compare (`by`)");
    }
    require(options.bins == 0 || options.bins >= 2, "`bins` must be at least 2, got ", options.bins);
    without_words = static_cast<Index>(std::erase_if(rows, [&](Index row) { return at(facts.tokens, row) <= 0; }));
    read_columns(info.metadata, options);
    find_clusters(info, facts, options);
    weigh(info.sources, facts, options.weigh_documents_equally);
  }

  std::vector<Index> rows;
  /// The adjustments, and last `by`.
  std::vector<Variable> variables;
  /// It has no levels unless it was asked for.
  Variable within;
  /// For each document.
  std::vector<Index> clusters;
  std::vector<double> weights;
  Index without_words = 0;
  Index without_value = 0;
  Index copies = 0;
  Index long_texts = 0;

 private:
  void read_columns(const Metadata& metadata, const EffectOptions& options) {
    std::vector<std::string> names = options.adjust;
    names.push_back(options.by);
    if (!options.within.empty()) {
      require(place_of_column(metadata, options.within) != place_of_column(metadata, options.by),
              "the column to compare cannot also divide the comparison (`within`)");
      names.push_back(options.within);
    }
    for (const DateOptions& dates : dates_for_each(metadata, names, options.dates)) {
      const Variable& read =
          variables.emplace_back(variable_of(column_named(metadata, names[variables.size()]), dates));
      without_value += static_cast<Index>(std::erase_if(rows, [&](Index row) { return at(read.level_of, row) < 0; }));
    }
    require(!rows.empty(), "no document has both a word that the model knows and a value for ", excerpts(names));
    if (!options.within.empty()) {
      within = std::move(variables.back());
      variables.pop_back();
      bin_numbers(within, options.bins, most_strata);
      require(std::ssize(within.levels) <= most_strata, "the column ", excerpt(within.name), " has ",
              within.levels.size(), " levels, and the most is ", most_strata, " (`within`)");
    }
    if (!options.trend) {
      bin_numbers(variables.back(), options.bins, most_levels);
    } else if (variables.back().kind == Variable::Kind::category) {
      const TypedColumn typed(column_named(metadata, options.by));
      require_fit(typed, typed.best({}), "a trend needs numbers or dates, but ");
    }
  }

  /// A copy joins the cluster of the first document with its words.
  void find_clusters(const DocumentInfo& info, const DocumentFacts& facts, const EffectOptions& options) {
    const std::vector<Index> given =
        options.cluster.empty() ? info.sources : Levels(column_named(info.metadata, options.cluster)).of_row;
    for (const Index first : facts.first_copy) {
      clusters.push_back(given.empty() || at(given, first) < 0 ? -1 - first : at(given, first));
    }
    copies = std::ranges::count_if(rows, [&](Index row) { return at(facts.first_copy, row) != row; });
  }

  /// The passages of a text are weighed together, so that cutting it up does not let it outweigh its group.
  void weigh(const std::vector<Index>& sources, const DocumentFacts& facts, bool is_equal) {
    constexpr double most_medians = 4;
    weights = is_equal || facts.has_one_topic ? std::vector(facts.tokens.size(), 1.0) : facts.tokens;
    if (is_equal) {
      return;
    }
    const std::vector<Index> text_of = sources.empty() ? ids_in({0, std::ssize(weights)}) : sources;
    std::vector<double> totals(to_size(std::ranges::max(text_of) + 1));
    for (const Index row : rows) {
      at(totals, at(text_of, row)) += at(weights, row);
    }
    std::vector<double> present = totals;
    std::erase(present, 0.0);
    const double most = most_medians * median_of(present);
    long_texts = std::ranges::count_if(present, [&](double total) { return total > most; });
    for (const Index row : rows) {
      at(weights, row) *= std::min(1.0, most / at(totals, at(text_of, row)));
    }
  }
};

}  // namespace kedge::detail
