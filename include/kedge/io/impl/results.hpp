#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "kedge/corpus/corpus_writer.hpp"
#include "kedge/effects/effects.hpp"
#include "kedge/io/csv.hpp"
#include "kedge/io/masking.hpp"
#include "kedge/model/shown_words.hpp"
#include "kedge/scores/exclusivity.hpp"
#include "kedge/scores/typical_documents.hpp"

namespace kedge {
namespace detail {

inline std::string spelled_out(const std::vector<TopWord>& words) {
  std::string line;
  for (const TopWord& word : words) {
    line.append(line.empty() ? "" : ", ").append(word.text);
  }
  return line;
}

}  // namespace detail

template <Real Scalar>
void write_topic_sheet(const Sink& sink, const Model<Scalar>& model, const Corpus<Scalar>& documents, Index top,
                       const Execution& execution) {
  const bool has_examples = documents.documents() > 0;
  const Matrix<Scalar> theta = has_examples ? model.transform(documents, {.execution = execution}) : Matrix<Scalar>();
  const std::vector<std::vector<TopWord>> shown = shown_words(model, top);
  const std::vector<std::vector<TopWord>> frex = all_frex_words(model, top);
  const std::vector<double>& shares = model.report().topic_shares;
  sink.write([&](std::ostream& out) {
    std::vector<std::string> headings{"topic", "name", "share", "words", "frex_words", "example_document", "example"};
    headings.resize(has_examples ? 7 : 5);
    detail::CsvWriter csv(out, headings, detail::needs_byte_order_mark(documents.info().metadata));
    for (Index t = 0; t < model.topics(); ++t) {
      csv.number(t).text(detail::at(model.topic_info(), t).name);
      shares.empty() ? csv.text("") : csv.number(detail::at(shares, t));
      csv.text(detail::spelled_out(detail::at(shown, t))).text(detail::spelled_out(detail::at(frex, t)));
      if (has_examples) {
        const std::vector<Index> best = typical_documents(theta, documents, t, 1);
        csv.text(best.empty() ? "" : documents.name(best.front()));
        csv.text(best.empty() ? "" : detail::masked(detail::notes_of(documents.info(), best.front()).opening));
      }
      csv.end_row();
    }
  });
}

namespace detail {

inline void write_effect(CsvWriter& csv, const Effects& effects, Index level, Index topic) {
  const auto write = [&](const Interval& interval) {
    for (const double figure : {interval.value, interval.low, interval.high}) {
      csv.number(static_cast<float>(figure));
    }
  };
  csv.text(at(effects.levels, level).name).number(at(effects.levels, level).documents);
  write(at(at(effects.shares, level), topic));
  csv.text(effects.versus_name());
  write(at(at(effects.differences, level), topic));
  csv.number(static_cast<float>(effects.share_against(level, topic, effects.versus)));
  csv.number(at(at(effects.p_values, level), topic)).number(at(at(effects.main_documents, level), topic));
  if (effects.is_trend) {
    csv.number(static_cast<float>(at(at(effects.observed, level), topic).value));
  }
  if (!effects.within_column.empty()) {
    csv.text(effects.within_level);
  }
  if (!effects.words.empty()) {
    csv.text(listed(at(at(effects.words, level), topic)));
  }
}

}  // namespace detail

template <Real Scalar>
void write_effects(const Sink& sink, const Model<Scalar>& model, const Effects& effects) {
  const std::vector<std::vector<TopWord>> shown = shown_words(model, 5);
  std::vector<std::string> headings{
      "topic",  "name",       "words",          "level",           "documents",    "share",   "low",           "high",
      "versus", "difference", "difference_low", "difference_high", "versus_share", "p_value", "main_documents"};
  for (const auto& [is_there, heading] :
       {std::pair{effects.is_trend, "observed_share"}, std::pair{!effects.within_column.empty(), "within"},
        std::pair{!effects.words.empty(), "level_words"}}) {
    if (is_there) {
      headings.emplace_back(heading);
    }
  }
  sink.write([&](std::ostream& out) {
    detail::CsvWriter csv(out, headings, effects.needs_byte_order_mark);
    for (Index t = 0; t < model.topics(); ++t) {
      const std::string words = detail::spelled_out(detail::at(shown, t));
      for (const Effects& part : effects.tables()) {
        for (Index level = 0; level < std::ssize(part.levels); ++level) {
          csv.number(t).text(detail::at(model.topic_info(), t).name).text(words);
          detail::write_effect(csv, part, level, t);
          csv.end_row();
        }
      }
    }
  });
}

}  // namespace kedge
