#pragma once

// The effects, as the report's script reads them.

#include <array>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/core/strings/printable.hpp"
#include "kedge/effects/types.hpp"
#include "kedge/io/json.hpp"
#include "kedge/report/texts.hpp"

namespace kedge::detail {

/// In the middle of its step of 1e-5. So it is short, and rounds to the same percentage as the exact one does.
inline double shortened(double share) {
  return share == std::floor(share) ? share : (std::floor(share * 1e5) + 0.5) / 1e5;
}

/// Turns a table by level into a list over the levels for each topic.
template <class Table, class Write>
void write_by_topic(JsonWriter& json, const Table& by_level, const Write& write) {
  json.array(by_level.empty() ? 0 : std::ssize(by_level.front()), [&](Index t) {
    json.array(std::ssize(by_level), [&](Index level) { write(at(at(by_level, level), t)); });
  });
}

/// An interval without bounds has null for them.
inline void write_report_intervals(JsonWriter& json, const std::vector<std::vector<Interval>>& by_level) {
  json.object([&] {
    write_by_topic(json.key("value"), by_level, [&](const Interval& each) { json.value(shortened(each.value)); });
    for (const auto& [name, bound] : {std::pair{"low", &Interval::low}, std::pair{"high", &Interval::high}}) {
      write_by_topic(json.key(name), by_level, [&, field = bound](const Interval& each) {
        json.value(std::isfinite(each.error) ? shortened(each.*field) : each.error);
      });
    }
  });
}

inline void write_report_finding(JsonWriter& json, const Finding& finding) {
  constexpr std::array kinds{"gap", "rose", "fell", "peaked", "interaction"};
  json.key("topic").value(finding.topic);
  json.key("text").value(finding.text);
  json.key("kind").value(std::string_view(kinds.at(static_cast<std::size_t>(finding.kind))));
  json.key("level").value(finding.level);
  json.key("high").values(finding.high_levels);
  json.key("fragile").value(finding.is_firm.value_or(true) ? 0 : 1);
}

inline void write_report_levels(JsonWriter& json, const std::vector<EffectLevel>& levels) {
  const Index count = std::ssize(levels);
  json.key("levels").array(count, [&](Index i) { json.value(short_cell(at(levels, i).name)); });
  // From 0 to 1, as the positions themselves may differ only in digits that are not written.
  const double span = levels.back().position - levels.front().position;
  json.key("places").array(
      count, [&](Index i) { json.value(span > 0 ? (at(levels, i).position - levels.front().position) / span : 0.5); });
  json.key("documents").array(count, [&](Index i) { json.value(at(levels, i).documents); });
}

inline void write_report_comparison(JsonWriter& json, const Effects& effects) {
  const std::string_view ordered_kind = effects.kind == Variable::Kind::date ? "date" : "number";
  json.key("column").value(short_cell(effects.column));
  json.key("kind").value(effects.kind == Variable::Kind::category ? "category" : ordered_kind);
  json.key("trend").value(effects.is_trend ? 1 : 0);
  write_report_levels(json, effects.levels);
  json.key("time").value(effects.is_time ? 1 : 0);
  json.key("withinColumn").value(short_cell(effects.within_column));
  json.key("withinLevel").value(short_cell(effects.within_level));
  json.key("versus").value(effects.versus);
  std::vector<std::string> notes = effects.notes;
  for (std::string& note : notes) {
    // The reader of a page cannot set an option.
    for (std::size_t field = note.find(" (`"); note.find("`)", field) != std::string::npos; field = note.find(" (`")) {
      note.erase(field, note.find("`)", field) + 2 - field);
    }
  }
  json.key("notes").values(notes);
  write_report_intervals(json.key("shares"), effects.shares);
  write_report_intervals(json.key("differences"), effects.differences);
  write_by_topic(json.key("observed"), effects.observed,
                 [&](const Interval& each) { json.value(shortened(each.value)); });
  write_by_topic(json.key("others"), effects.others, [&](double share) { json.value(shortened(share)); });
  write_by_topic(json.key("mains"), effects.main_documents, [&](Index count) { json.value(count); });
  write_by_topic(json.key("words"), effects.words, [&](const std::vector<std::string>& words) {
    json.array(std::ssize(words), [&](Index i) { json.value(printable(at(words, i))); });
  });
  json.key("findings").array(std::ssize(effects.findings), [&](Index i) {
    json.object([&] { write_report_finding(json, at(effects.findings, i)); });
  });
}

inline void write_report_effects(JsonWriter& json, const Effects& effects) {
  write_report_comparison(json, effects);
  json.key("within").array(std::ssize(effects.within), [&](Index i) {
    json.object([&] { write_report_comparison(json, at(effects.within, i)); });
  });
}

}  // namespace kedge::detail
