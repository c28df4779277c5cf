#pragma once

// From the documents' shares to the effects of a column.

#include <algorithm>
#include <cmath>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "kedge/effects/design.hpp"
#include "kedge/effects/types.hpp"
#include "kedge/effects/unbiased_shares.hpp"

namespace kedge::detail {

/// A trend over many values is given at fewer.
inline std::vector<EffectLevel> levels_of(const Design& design, bool is_trend) {
  constexpr Index most_points = 60;
  const Variable& by = design.by();
  const Index count = std::ssize(by.levels);
  const Index points = is_trend ? std::min(count, most_points) : count;
  const double spread = points > 1 ? static_cast<double>(count - 1) / static_cast<double>(points - 1) : 1;
  std::vector<EffectLevel> levels;
  for (Index i = 0; i < points; ++i) {
    const Index level = std::llround(static_cast<double>(i) * spread);
    levels.push_back({at(by.levels, level), at(by.positions, level)});
  }
  for (const Observation& each : design.observations) {
    ++at(levels, std::llround(static_cast<double>(at(by.level_of, each.row)) / spread)).documents;
  }
  return levels;
}

inline Index place_of_level(const Effects& effects, const std::string& name) {
  const auto found = std::ranges::find(effects.levels, name, &EffectLevel::name);
  require(name.empty() || found != effects.levels.end(), "the column ", excerpt(effects.column), " has no level ",
          excerpt(name), " (`versus`); its levels go from ", excerpt(effects.levels.front().name), " to ",
          excerpt(effects.levels.back().name));
  return name.empty() ? 0 : found - effects.levels.begin();
}

inline std::vector<std::string> notes_on(const Design& design, const DocumentInfo& info, const EffectOptions& options) {
  std::vector<std::string> notes{
      "The 95% intervals take the topics as given. They do not allow for another fit finding other topics."};
  if (!options.adjust.empty()) {
    notes.push_back(
        concat("Shares are adjusted, as if every level had the same mix of ", excerpts(options.adjust), '.'));
  }
  if (!options.cluster.empty() || !info.sources.empty()) {
    notes.push_back(concat(
        "They allow for ",
        options.cluster.empty() ? "the passages of one text" : "documents with the same " + excerpt(options.cluster),
        " being alike."));
  }
  for (const Variable& variable : design.variables) {
    if (!variable.doubt.empty()) {
      notes.push_back(
          concat("The values of ", excerpt(variable.name), " are taken as categories, since ", variable.doubt, '.'));
    }
  }
  if (design.without_words > 0) {
    notes.push_back(concat("Documents with no word that the model knows were left out: ", design.without_words, '.'));
  }
  if (design.repeats > 0) {
    notes.push_back(concat("Repeats of a text within one level were left out: ", design.repeats, '.'));
  }
  if (design.without_value > 0) {
    notes.push_back(concat("Documents that lack a value were left out: ", design.without_value, '.'));
  }
  return notes;
}

/// A level's only document leaves no residual, so a difference from it would seem to have just the other level's noise.
inline void spread_ignorance(Effects& effects) {
  const auto error_at = [&](Index level) { return at(effects.shares, level).front().error; };
  for (Index level = 0; level < std::ssize(effects.levels); ++level) {
    const double error = std::max(error_at(level), error_at(effects.versus));
    for (Interval& each : at(effects.differences, level)) {
      each = level != effects.versus && std::isinf(error) ? Interval{each.value, error, -error, error} : each;
    }
  }
}

/// Effects on any responses, with a row for each document. Nothing is held between 0 and 1.
inline Effects effects_on(const PaddedMatrix<double>& responses, const std::vector<double>& tokens,
                          const DocumentInfo& info, const EffectOptions& options) {
  Design design(info, tokens, options);
  const CellRules& rules = column_named(info.metadata, options.by).rules();
  Effects effects{.column = design.by().name,
                  .kind = design.by().kind,
                  .is_trend = options.trend,
                  .levels = levels_of(design, options.trend),
                  .notes = notes_on(design, info, options),
                  .needs_byte_order_mark = rules.needs_byte_order_mark};
  effects.versus = place_of_level(effects, rules.spelling(options.versus));
  const Execution execution = resolve(options.execution);
  const Regression regression(execution, std::move(design.patterns), design.columns(), std::move(design.observations),
                              responses);
  const RegressionTerm& term = design.terms.back();
  require(regression.redundant_columns().empty() || regression.redundant_columns().back() < term.first_column(),
          "the effect of ", excerpt(effects.column), " cannot be told from that of ", excerpts(options.adjust),
          " (`adjust`), as some of its levels follow from those");

  const auto features_at = [&](Index level) {
    Features features;
    options.trend ? term.add_position(at(effects.levels, level).position, features) : term.add_level(level, features);
    return features;
  };
  effects.shares.resize(effects.levels.size());
  effects.differences.assign(effects.levels.size(), std::vector<Interval>(to_size(responses.cols())));
  parallel_for(execution, std::ssize(effects.levels), [&](Index level) {
    Features share = features_at(level);
    Features difference = share;
    for (Index i = 0; i < term.first_column(); ++i) {
      share.emplace_back(i, at(regression.mean_features(), i));
    }
    for (const auto& [i, x] : features_at(effects.versus)) {
      difference.emplace_back(i, -x);
    }
    at(effects.shares, level) = regression.estimates(share);
    if (level != effects.versus) {
      at(effects.differences, level) = regression.estimates(difference);
    }
  });
  spread_ignorance(effects);
  return effects;
}

inline void clamp_all(std::vector<std::vector<Interval>>& estimates, double least) {
  for (std::vector<Interval>& of_level : estimates) {
    for (Interval& each : of_level) {
      each = {std::clamp(each.value, least, 1.0), each.error, std::clamp(each.low, least, 1.0),
              std::clamp(each.high, least, 1.0)};
    }
  }
}

/// Before the shares are clamped.
inline void note_weak_figures(Effects& effects) {
  constexpr Index few_documents = 10;
  if (const EffectLevel& base = at(effects.levels, effects.versus);
      !effects.is_trend && base.documents < few_documents) {
    effects.notes.push_back(concat("Differences are from ", excerpt(base.name), ", whose documents are only ",
                                   base.documents, ". A larger level would be a firmer reference (`versus`)."));
  }
  const auto is_negative = [](const Interval& share) { return share.value < -0.0005; };
  if (std::ranges::any_of(effects.shares,
                          [&](const auto& of_level) { return std::ranges::any_of(of_level, is_negative); })) {
    effects.notes.emplace_back(
        "A share that is estimated below 0 is shown as 0, so a difference can exceed the gap between two shares.");
  }
}

/// A repeat that was left empty gets the figures of its original. Otherwise the group that comes first in the file
/// would keep every text that it shares with another.
inline Effects effects_with_repeats(const UnbiasedShares& found, const DocumentInfo& info,
                                    const EffectOptions& options) {
  PaddedMatrix<double> shares = found.shares;
  std::vector<double> tokens = found.tokens;
  DocumentInfo by_row{.sources = info.sources, .metadata = info.metadata, .originals = ids_in({0, shares.rows()})};
  std::unordered_map<Index, Index> row_of;
  for (Index d = 0; d < shares.rows(); ++d) {
    if (at(tokens, d) > 0 && at(info.originals, d) >= 0) {
      row_of[at(info.originals, d)] = d;
    } else if (const auto original = row_of.find(at(info.originals, d)); original != row_of.end()) {
      at(by_row.originals, d) = original->second;
      at(tokens, d) = at(tokens, original->second);
      for (Index t = 0; t < shares.cols(); ++t) {
        shares(d, t) = found.shares(original->second, t);
      }
    }
  }
  return effects_on(shares, tokens, by_row, options);
}

inline Effects effects_of(const UnbiasedShares& found, const DocumentInfo& info, const EffectOptions& options) {
  Effects effects = info.originals.empty() ? effects_on(found.shares, found.tokens, info, options)
                                           : effects_with_repeats(found, info, options);
  note_weak_figures(effects);
  clamp_all(effects.shares, 0);
  clamp_all(effects.differences, -1);
  for (const Index topic : found.redundant_topics) {
    effects.notes.push_back(
        concat("Topic ", topic, " cannot be told from a mixture of earlier ones, which get its share."));
  }
  return effects;
}

}  // namespace kedge::detail
