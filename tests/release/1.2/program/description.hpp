#pragma once

// Text for all that a model held in 1.2, which the files beside the saved models record.

#include <array>

#include "../../1.1/program/description.hpp"

namespace release_1_2 {

using release_1_1::bracketed, release_1_1::describe, release_1_1::describe_words;

inline void describe_additions(std::ostream& out, const kedge::Model<>& level) {
  out << "hidden_topics " << level.hidden_topics() << '\n';
  for (const kedge::TopicInfo& topic : level.topic_info()) {
    describe_words(out, "seeds", topic.seeds);
    describe_words(out, "aliases", topic.aliases);
  }
  if (const auto& coding = level.inference().coding) {
    describe(out, "coding", std::array{coding->sizes, coding->words, coding->seeds});
  }
  for (const kedge::Covariate& column : level.inference().covariates.columns) {
    out << "format " << bracketed(column.dates.format) << " language " << bracketed(column.dates.language)
        << " quarters " << (column.dates.period == kedge::Period::quarter) << '\n';
  }
  const kedge::FitReport& report = level.report();
  for (const auto& [name, value] : report.tags) {
    describe_words(out, "tag", {name, value});
  }
  out << "label_column " << bracketed(report.label_column) << '\n';
  if (report.validation) {
    describe(out, "labelled_documents", report.validation->labelled_documents);
    out << "accuracy " << report.validation->accuracy << '\n';
  }
}

/// First as 1.1 would describe it, and then what each level has besides.
inline std::string description_of(const kedge::Model<>& model) {
  std::ostringstream out;
  out << std::setprecision(9) << release_1_1::description_of_levels(model);
  for (kedge::Index index = 0; index < model.levels(); ++index) {
    describe_additions(out, model.level(index));
  }
  return out.str();
}

}  // namespace release_1_2
