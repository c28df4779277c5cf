#pragma once

#include <algorithm>
#include <ostream>

#include "kedge/effects/estimation.hpp"
#include "kedge/report/json.hpp"
#include "kedge/report/page.hpp"

namespace kedge {
namespace detail {

template <Real Scalar>
std::vector<Effects> report_effects(const MainModality<Scalar>& main, const DocumentInfo& info,
                                    const ReportOptions& options) {
  std::vector<Effects> all;
  if (!options.effects.empty()) {
    const UnbiasedShares shares(main, resolve(options.execution));
    for (EffectOptions each : options.effects) {
      each.execution = options.execution;
      all.push_back(effects_of(shares, info, each));
    }
  }
  return all;
}

inline std::vector<ReportGroups> report_groups(const std::vector<Effects>& effects, const DocumentInfo& info,
                                               const ReportOptions& options) {
  std::vector<ReportGroups> groups;
  for (Index i = 0; i < std::ssize(effects); ++i) {
    const EffectOptions& asked = at(options.effects, i);
    const Column& column = column_named(info.metadata, asked.by);
    groups.emplace_back(at(effects, i), variable_of(column, dates_suiting(TypedColumn(column), asked.dates)));
  }
  return groups;
}

inline DocumentInfo with_shown_columns(DocumentInfo info, const ReportOptions& options) {
  std::vector<std::string> names;
  std::ranges::transform(options.effects, std::back_inserter(names), &EffectOptions::by);
  names.insert(names.end(), options.show.begin(), options.show.end());
  std::vector<Index> places;
  for (const std::string& name : names) {
    if (const Index place = place_of_column(info.metadata, name); std::ranges::count(places, place) == 0) {
      places.push_back(place);
    }
  }
  info.metadata = picked(info.metadata, places);
  return info;
}

}  // namespace detail

template <Real Scalar>
void write_report(const Sink& sink, const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                  const ReportOptions& options) {
  const Corpus<Scalar>& corpus = documents;
  sink.write([&](std::ostream& out) {
    const detail::MainModality main(model, corpus);
    // First, so that a wrong column is refused before the transform.
    const DocumentInfo shown = detail::with_shown_columns(corpus.info(), options);
    const std::vector<Effects> effects = detail::report_effects(main, corpus.info(), options);
    const detail::ReportData data = detail::report_data(main, options.execution, corpus.info(),
                                                        detail::report_groups(effects, corpus.info(), options));
    for (const char* part : detail::report_page) {
      out << part;
    }
    // Users' text goes only into the JSON, and the script puts it on the page as text nodes.
    out << R"(<script id="data" type="application/json">)"
        << detail::report_json(options.title, data, effects, main.model.vocabulary(), model.report(), shown)
        << "</script>\n<script>";
    for (const char* part : detail::report_script) {
      out << part;
    }
    out << "</script>\n</body>\n</html>\n";
  });
}

}  // namespace kedge
