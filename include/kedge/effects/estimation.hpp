#pragma once

// From the documents' shares to the effects of a column.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "kedge/effects/interactions.hpp"
#include "kedge/effects/level_words.hpp"
#include "kedge/effects/notes.hpp"
#include "kedge/effects/tables.hpp"

namespace kedge::detail {

/// Strata have one default, whatever periods they have, and it stands in for a level that one of them lacks.
inline Index reference_of(const Effects& effects, const std::string& name, bool has_strata, bool is_stratum) {
  constexpr Index few_documents = 10;
  const auto found = std::ranges::find(effects.levels, name, &EffectLevel::name);
  if (found != effects.levels.end()) {
    return found - effects.levels.begin();
  }
  require(name.empty() || is_stratum, "the column ", excerpt(effects.column), " has no level ", excerpt(name),
          " (`versus`); its levels go from ", excerpt(effects.levels.front().name), " to ",
          excerpt(effects.levels.back().name));
  const bool has_firm_start = effects.is_time && !has_strata && effects.levels.front().documents >= few_documents;
  return effects.is_trend || has_firm_start ? 0 : Effects::all_others;
}

/// One call of `effects()`.
template <Real Scalar>
class EffectsOfColumn {
 public:
  /// `error_rate` is the chance of a false finding among the levels. The strata have as much again between them.
  EffectsOfColumn(const DocumentShares<Scalar>& found, const DocumentInfo& info, const EffectOptions& options,
                  double error_rate = finding_error_rate)
      : found_(found),
        options_(options),
        execution_(resolve(options.execution)),
        study_(info, found.facts, options),
        rules_(column_named(info.metadata, options.by).rules()),
        design_(study_, study_.rows, found.facts, options.trend),
        effects_(effects_in(design_, notes_on(study_, design_, info, options), error_rate).effects) {
    const bool is_coded = found.model.inference().coding.has_value();
    if (is_coded) {
      effects_.notes.front() =
          "The 95% intervals take each document's category as given. They do not allow for errors of coding.";
    }
    for (const Index topic : found.estimator.redundant_topics) {
      if (topic < found.topics && !is_coded) {
        effects_.notes.push_back(concat("Topic ", topic, " cannot be told from a mixture of earlier ones."));
      }
    }
    if (!options.within.empty()) {
      add_strata(error_rate);
    }
  }

  [[nodiscard]] const Effects& effects() const { return effects_; }
  /// Each document's place among the levels, or -1.
  [[nodiscard]] const std::vector<Index>& level_of() const { return design_.by.level_of; }

 private:
  [[nodiscard]] Stratum effects_in(const Design& design, std::vector<std::string> notes, double error_rate) const {
    Effects effects{.column = design.by.name,
                    .kind = design.by.kind,
                    .is_trend = options_.trend,
                    .notes = std::move(notes),
                    .needs_byte_order_mark = rules_.needs_byte_order_mark,
                    .is_time = is_time(design.by)};
    for (Index level = 0; level < design.levels(); ++level) {
      effects.levels.push_back(
          {at(design.by.levels, level), at(design.by.positions, level), at(design.members, level).size()});
    }
    effects.versus =
        reference_of(effects, rules_.spelling(options_.versus), !options_.within.empty(), &design != &design_);
    effects.main_documents.assign(effects.levels.size(), std::vector<Index>(to_size(found_.topics)));
    for (const Observation& each : design.observations) {
      ++at(at(effects.main_documents, design.level_of(each)),
           at(found_.main_topics, at(found_.facts.holder, each.row)));
    }
    const LevelShares shares(found_, design, execution_);
    require(!shares.is_confounded(), "the effect of ", excerpt(effects.column), " cannot be told from that of ",
            excerpts(options_.adjust), " (`adjust`), as some of its levels follow from those");
    std::vector<TopicTests> tests = EffectTables(design, shares, execution_, effects).fill();
    add_findings(effects, design.by, tests, error_rate);
    if (options_.words) {
      effects.words = LevelWords(found_, design, execution_).words();
    }
    return {std::move(effects), std::move(tests)};
  }

  /// A stratum that cannot be compared, as a trend with one date cannot, is named in a note.
  void add_strata(double error_rate) {
    const Variable& within = study_.within;
    std::vector<std::vector<Index>> rows(within.levels.size());
    for (const Index row : study_.rows) {
      at(rows, at(within.level_of, row)).push_back(row);
    }
    std::vector<Stratum> strata;
    for (Index s = 0; s < std::ssize(rows); ++s) {
      try {
        const Design design(study_, at(rows, s), found_.facts, options_.trend);
        Stratum& each = strata.emplace_back(effects_in(design, {}, error_rate / 2 / static_cast<double>(rows.size())));
        each.effects.within_column = within.name;
        each.effects.within_level = at(within.levels, s);
        each.phrase = phrase_for(within, s);
        for (Index level = 0; level < design.levels(); ++level) {
          each.level_phrases.push_back(phrase_for(design.by, level));
        }
      } catch (const Error& error) {
        effects_.notes.push_back(concat("There is no comparison ", phrase_for(within, s), ", as ", error.what(), '.'));
      }
    }
    if (strata.size() > 1 && !options_.trend) {
      Interactions(strata).add_findings(error_rate / 2);
    }
    effects_.within_column = within.name;
    for (Stratum& each : strata) {
      effects_.within.push_back(std::move(each.effects));
    }
  }

  const DocumentShares<Scalar>& found_;
  const EffectOptions& options_;
  Execution execution_;
  Study study_;
  const CellRules& rules_;
  Design design_;
  Effects effects_;
};

}  // namespace kedge::detail
