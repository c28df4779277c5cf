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

template <Real Scalar>
void write_effects(const Sink& sink, const Model<Scalar>& model, const Effects& effects) {
  const std::vector<std::vector<TopWord>> shown = shown_words(model, 5);
  sink.write([&](std::ostream& out) {
    detail::CsvWriter csv(out,
                          {"topic", "name", "words", "level", "documents", "share", "low", "high", "versus",
                           "difference", "difference_low", "difference_high"},
                          effects.needs_byte_order_mark);
    const auto write = [&](const Interval& interval) {
      for (const double figure : {interval.value, interval.low, interval.high}) {
        csv.number(static_cast<float>(figure));
      }
    };
    for (Index t = 0; t < model.topics(); ++t) {
      const std::string words = detail::spelled_out(detail::at(shown, t));
      for (std::size_t level = 0; level < effects.levels.size(); ++level) {
        csv.number(t).text(detail::at(model.topic_info(), t).name).text(words);
        csv.text(effects.levels[level].name).number(effects.levels[level].documents);
        write(detail::at(effects.shares[level], t));
        csv.text(detail::at(effects.levels, effects.versus).name);
        write(detail::at(effects.differences[level], t));
        csv.end_row();
      }
    }
  });
}

}  // namespace kedge
