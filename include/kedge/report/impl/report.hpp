#pragma once

#include <algorithm>
#include <ostream>

#include "kedge/effects/estimation.hpp"
#include "kedge/effects/firmness.hpp"
#include "kedge/report/json.hpp"
#include "kedge/report/page.hpp"

namespace kedge {
namespace detail {

/// The comparisons of a page.
struct ReportEffects {
  template <Real Scalar>
  ReportEffects(const DocumentShares<Scalar>& shares, const DocumentInfo& info, const ReportOptions& options,
                bool finds_words) {
    constexpr double page_error_rate = 0.05;
    double comparisons = 0;
    for (const EffectOptions& each : options.effects) {
      comparisons += each.within.empty() ? 1 : 2;
    }
    for (EffectOptions each : options.effects) {
      each.execution = options.execution;
      each.words = finds_words;
      const EffectsOfColumn found(shares, info, each, std::min(finding_error_rate, page_error_rate / comparisons));
      groups.emplace_back(effects.emplace_back(found.effects()), found.level_of());
    }
  }

  std::vector<Effects> effects;
  std::vector<ReportGroups> groups;
};

/// Marks the findings too.
template <Real Scalar>
std::vector<bool> firm_topics(const Model<Scalar>& model, const std::vector<Model<Scalar>>& refits,
                              const Corpus<Scalar>& corpus, const ReportOptions& options,
                              std::vector<Effects>& effects) {
  const Partners partners(model, refits, options.execution);
  std::vector<std::vector<Effects>> others(effects.size());
  for (std::size_t i = 0; i < refits.size() && !effects.empty(); ++i) {
    const DocumentShares<Scalar> shares({refits[i], corpus}, corpus.info(), resolve(options.execution));
    ReportEffects again(shares, corpus.info(), options, false);
    for (std::size_t e = 0; e < effects.size(); ++e) {
      others[e].push_back(std::move(again.effects[e]));
    }
  }
  for (std::size_t e = 0; e < effects.size(); ++e) {
    partners.mark_findings(effects[e], others[e]);
  }
  return partners.firm_topics();
}

inline DocumentInfo with_shown_columns(DocumentInfo info, const ReportOptions& options) {
  std::vector<std::string> names;
  std::ranges::transform(options.effects, std::back_inserter(names), &EffectOptions::by);
  for (const EffectOptions& each : options.effects) {
    if (!each.within.empty()) {
      names.push_back(each.within);
    }
  }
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
                  const ReportOptions& options, const std::vector<Model<Scalar>>& refits) {
  const Corpus<Scalar>& corpus = documents;
  detail::require(refits.empty() || !has_categories(model), "categories are given, so they have no refits");
  sink.write([&](std::ostream& out) {
    const detail::MainModality main(has_categories(model) ? model.level(0) : model, corpus);
    // First, so that a wrong column is refused before the transform.
    const DocumentInfo shown = detail::with_shown_columns(corpus.info(), options);
    const detail::DocumentShares shares(main, corpus.info(), detail::resolve(options.execution));
    detail::ReportEffects compared(shares, corpus.info(), options, true);
    detail::ReportData data =
        detail::report_data(main, shares.assigned, options.execution, corpus.info(), compared.groups);
    data.tree = detail::report_tree(model.only());
    data.has_categories = has_categories(model);
    data.refits = std::ssize(refits);
    data.is_firm = detail::firm_topics(model, refits, corpus, options, compared.effects);
    for (const char* part : detail::report_page) {
      out << part;
    }
    // Users' text goes only into the JSON, and the script puts it on the page as text nodes.
    out << R"(<script id="data" type="application/json">)"
        << detail::report_json(options.title, data, compared.effects, main.model.vocabulary(), model.report(), shown)
        << "</script>\n<script>";
    for (const char* part : detail::report_script) {
      out << part;
    }
    out << "</script>\n</body>\n</html>\n";
  });
}

}  // namespace kedge
