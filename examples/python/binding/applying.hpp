#pragma once

// What a fitted model gives.

#include <sstream>
#include <tuple>
#include <utility>

#include "documents.hpp"

namespace kedge::python {

inline std::pair<Matrix<>, Notes> transformed(const Model<>& model, const Input& input, int threads) {
  TransformReport report;
  Matrix<> theta = model.transform(input.corpus, {on_threads(threads), &report});
  return {std::move(theta), in_python(transform_notes(report))};
}

inline std::vector<Strings> words_to_show(const Model<>& model, Index count) {
  std::vector<Strings> topics;
  for (const std::vector<TopWord>& words : shown_words(model, count)) {
    std::ranges::transform(words, std::back_inserter(topics.emplace_back()), &TopWord::text);
  }
  return topics;
}

/// A topic inside a category goes by that category's name, unless it has its own.
inline Strings names_of(const Model<>& model) {
  const std::vector<Index> parents =
      has_categories(model) && model.levels() == 2 ? main_parents(model) : std::vector<Index>();
  Strings names(model.topic_info().size());
  std::ranges::transform(model.topic_info(), names.begin(), &TopicInfo::name);
  for (std::size_t t = 0; t < parents.size(); ++t) {
    if (names[t].empty() && parents[t] >= 0) {
      names[t] = model.level(0).topic_info().at(static_cast<std::size_t>(parents[t])).name;
    }
  }
  return names;
}

inline EffectOptions effect_options(const nb::dict& parameters) {
  EffectOptions options;
  take(parameters, "by", options.by);
  take(parameters, "trend", options.trend);
  take(parameters, "adjust", options.adjust);
  take(parameters, "cluster", options.cluster);
  take(parameters, "versus", options.versus);
  take(parameters, "within", options.within);
  take(parameters, "words", options.words);
  take(parameters, "bins", options.bins);
  return options;
}

/// Where there are categories, results are about those, and not the topics inside them.
inline Model<> as_read(const Model<>& model) { return has_categories(model) ? model.level(0) : model; }

using Findings = std::vector<std::pair<Index, std::string>>;

inline std::tuple<std::vector<ResultColumn>, Findings, Notes> effects_of(const Model<>& model, const Input& input,
                                                                         EffectOptions options, int threads) {
  options.execution = on_threads(threads);
  const Effects found = effects(as_read(model), input.corpus, options);
  Findings findings(found.findings.size());
  std::ranges::transform(found.findings, findings.begin(),
                         [](const Finding& finding) { return std::pair(finding.topic, finding.text); });
  return {effects_table(as_read(model), found), findings, in_python(found.notes)};
}

inline std::string report_of(const Model<>& model, const Input& input, const std::optional<std::string>& title,
                             std::vector<EffectOptions> comparisons, Strings show, int threads) {
  const ReportOptions options{title.value_or(ReportOptions().title), on_threads(threads), std::move(comparisons),
                              std::move(show)};
  std::ostringstream page;
  write_report(page, model, input.corpus, options,
               refit(as_read(model), input.corpus, {.execution = options.execution}));
  return std::move(page).str();
}

inline nb::bytes saved(const Model<>& model) {
  std::ostringstream file;
  save_model(file, model);
  return nb::bytes(file.view().data(), file.view().size());
}

inline void restore(Model<>* model, const nb::bytes& file) {
  new (model) Model<>(load_model(std::as_bytes(std::span(file.c_str(), file.size()))));
}

}  // namespace kedge::python
