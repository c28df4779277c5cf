#pragma once

// Text for all that a model held in 1.1, which the files beside the saved models record. Words are in brackets.

#include "support.hpp"

namespace release_1_1 {

using release_1_0::bracketed, release_1_0::describe;

/// The place of a value among those that 1.1 had, which does not change if the enumeration is renumbered.
template <class Enum>
Index place_of(Enum value, std::initializer_list<Enum> values) {
  return std::ranges::find(values, value) - values.begin();
}

inline void describe_words(std::ostream& out, const std::string& name, const Strings& words) {
  out << name;
  for (const std::string& word : words) {
    out << ' ' << bracketed(word);
  }
  out << '\n';
}

inline void describe_rows(std::ostream& out, const std::string& name, const Doubles& matrix) {
  for (Index i = 0; i < matrix.rows(); ++i) {
    describe(out, name, std::span(&matrix(i, 0), static_cast<std::size_t>(matrix.cols())));
  }
}

inline void describe_steps(std::ostream& out, const std::string& kind, const std::vector<kedge::TextStep>& steps) {
  for (const kedge::TextStep& step : steps) {
    out << kind << ' ' << bracketed(step.name) << ' ' << step.documents << ' ' << step.words << ' ' << step.tokens;
    describe_words(out, "", step.examples);
  }
}

inline void describe_additions(std::ostream& out, const kedge::Vocabulary& vocabulary, Index words) {
  if (const auto input_words = vocabulary.input_words()) {
    out << "input_words " << *input_words << " ids";
    for (Index w = 0; w < words; ++w) {
      out << ' ' << vocabulary.input_id(w);
    }
    out << '\n';
  }
  if (const auto settings = vocabulary.text_settings()) {
    out << "language " << bracketed(settings->language) << " splitting "
        << place_of(settings->splitting,
                    {kedge::Splitting::words, kedge::Splitting::blanks, kedge::Splitting::release_1_0})
        << " keep_markup " << settings->keep_markup << " stem " << settings->stem << " phrases " << settings->phrases
        << '\n';
  }
  if (const auto summary = vocabulary.text_summary()) {
    describe_words(out, summary->is_language_given ? "given_languages" : "recognised_languages", summary->languages);
    describe(out, "summary",
             Ids{summary->texts, summary->documents, summary->tokens, summary->kept_words, summary->kept_tokens,
                 summary->filtered_words});
    describe_steps(out, "removed", summary->removed);
    describe_steps(out, "joined", summary->joined);
  }
}

inline void describe_additions(std::ostream& out, const kedge::Inference& inference) {
  using kedge::DateOrder, kedge::Period;
  using Kind = kedge::Variable::Kind;
  out << "one_topic " << inference.one_topic << " token " << inference.token << " shortlist " << inference.shortlist
      << '\n';
  for (const auto& [type, weight] : inference.transaction_weights) {
    out << "transaction_weight " << bracketed(type) << ' ' << weight << '\n';
  }
  for (const kedge::Covariate& column : inference.covariates.columns) {
    out << "covariate " << bracketed(column.name) << " kind "
        << place_of(column.kind, {Kind::category, Kind::number, Kind::date}) << " order "
        << place_of(column.dates.order, {DateOrder::automatic, DateOrder::day_first, DateOrder::month_first})
        << " period "
        << place_of(column.dates.period, {Period::automatic, Period::day, Period::week, Period::month, Period::year})
        << '\n';
    describe_words(out, "levels", column.levels);
    describe(out, "knots", column.knots);
  }
  describe_rows(out, "coefficients", inference.covariates.coefficients);
}

inline void describe_additions(std::ostream& out, const kedge::FitReport& report) {
  using enum kedge::PlainReason;
  out << "assumed_tokens " << report.assumed_tokens << " one_topic " << report.one_topic << " mean_length "
      << report.mean_length << "\nanchor_groups " << report.anchor_groups << " anchor_sample " << report.anchor_sample
      << " shortlist " << report.shortlist << " dealt_batches " << report.dealt_batches << "\nplain_reasons";
  for (const kedge::PlainReason reason : report.plain_reasons) {
    out << ' '
        << place_of(reason,
                    {loss, thetaless, diagnostics, rare_words, fast_passes, pruning, transactions, token_functors});
  }
  out << '\n';
}

/// Each level from the top, first as 1.0 would describe it.
inline std::string description_of_levels(const kedge::Model<>& model) {
  std::ostringstream out;
  out << std::setprecision(9);
  for (Index index = 0; index < model.levels(); ++index) {
    const kedge::Model<> level = model.level(index);
    out << "level " << index << '\n' << release_1_0::description_of(level);
    describe_additions(out, level.vocabulary(), level.words());
    describe_additions(out, level.inference());
    describe_additions(out, level.report());
    describe_rows(out, "psi", level.psi());
  }
  return out.str();
}

}  // namespace release_1_1
