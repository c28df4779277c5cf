#pragma once

// What a reader must know of the figures.

#include <string>
#include <vector>

#include "kedge/effects/design.hpp"

namespace kedge::detail {

inline std::vector<std::string> notes_on(const Study& study, const Design& design, const DocumentInfo& info,
                                         const EffectOptions& options) {
  std::vector<std::string> notes{
      "The 95% intervals take the topics as given. They do not allow for another fit finding other topics."};
  if (!options.adjust.empty()) {
    notes.push_back(
        concat("Shares are adjusted, as if every level had the same mix of ", excerpts(options.adjust), '.'));
  }
  if (!options.cluster.empty() || !info.sources.empty()) {
    notes.push_back(concat(
        "The intervals allow for ",
        options.cluster.empty() ? "the passages of one text" : "documents with the same " + excerpt(options.cluster),
        " being alike."));
  }
  for (const Variable& variable : study.variables) {
    if (!variable.doubt.empty()) {
      notes.push_back(
          concat("The values of ", excerpt(variable.name), " are taken as categories, since ", variable.doubt, '.'));
    }
  }
  if (design.levels() == 1) {
    notes.emplace_back("There is only one level, so nothing is compared.");
  }
  const Index lone =
      std::ranges::count_if(ids_in({0, design.levels()}), [&](Index level) { return design.is_one_cluster(level); });
  for (const auto& [count, what] : {
           std::pair{study.without_words, "Documents with no word that the model knows were left out: "},
           std::pair{study.without_value, "Documents that lack a value were left out: "},
           std::pair{design.repeats, "Repeats of a text within one level were left out: "},
           std::pair{study.copies - design.repeats,
                     "Documents that repeat a text of another level are kept, but do not narrow the intervals: "},
           std::pair{options.trend ? 0 : lone,
                     "Levels that are one document or cluster cannot be tested, and have no interval: "},
           std::pair{study.long_texts, "Texts over four times the median length count as if they had that length: "},
       }) {
    if (count > 0) {
      notes.push_back(concat(what, count, '.'));
    }
  }
  return notes;
}

}  // namespace kedge::detail
