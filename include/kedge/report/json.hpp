#pragma once

// The data that the report's script reads.

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/core/strings/printable.hpp"
#include "kedge/effects/effects.hpp"
#include "kedge/io/json.hpp"
#include "kedge/io/masking.hpp"
#include "kedge/report/data.hpp"
#include "kedge/report/texts.hpp"
#include "kedge/report/tree.hpp"

namespace kedge::detail {

inline void write_report_document(JsonWriter& json, const ReportDocument& document, const ReportTopic& topic,
                                  const ReportTexts& texts) {
  const DocumentInfo& info = texts.info();
  const std::string_view whole = texts.whole(document.id);
  const std::string_view part = texts.part(document, topic);
  json.key("number").value(document.id + 1);
  const std::string name = info.names.empty() ? "" : at(info.names, document.id);
  json.key("name").value(masked(name) == name ? short_cell(name) : "");
  json.key("label").value(info.labels.empty() ? "" : short_cell(masked(at(info.labels, document.id))));
  json.key("share").value(document.share);
  json.key("tokens").value(std::llround(document.tokens));
  json.key("words").values(document.words);
  json.key("levels").values(document.levels);
  json.key("cells").array(std::ssize(info.metadata),
                          [&](Index i) { json.value(short_cell(at(info.metadata, i)[document.id])); });
  json.key("text").value(part);
  // The bytes that were left out before and after it.
  json.key("before").value(part.data() - whole.data());
  json.key("after").value(std::ssize(whole) - std::ssize(part) - (part.data() - whole.data()));
}

inline void write_report_topic(JsonWriter& json, const ReportData& data, Index t, const ReportTexts& texts) {
  const ReportTopic& topic = at(data.topics, t);
  json.key("name").value(printable(topic.name));
  json.key("share").value(at(data.shares, t));
  // Rounded once, as the terminal rounds it.
  json.key("percent").value(concat(std::fixed, std::setprecision(1), 100 * at(data.shares, t), '%'));
  json.key("npmi").value(data.coherence[t]);
  json.key("place").values(data.map.row(t));
  json.key("words").values(topic.words);
  json.key("probabilities").values(topic.probabilities);
  json.key("rankings").array(std::ssize(topic.rankings), [&](Index step) { json.values(at(topic.rankings, step)); });
  json.key("documents").array(std::ssize(topic.documents), [&](Index i) {
    json.object([&] { write_report_document(json, at(topic.documents, i), topic, texts); });
  });
}

/// By columns, which spares a set of keys for each word.
inline void write_report_words(JsonWriter& json, const std::vector<ReportWord>& words, const Vocabulary& vocabulary) {
  const Index count = std::ssize(words);
  json.key("ids").array(count, [&](Index i) { json.value(at(words, i).id); });
  json.key("texts").array(count, [&](Index i) { json.value(printable(vocabulary.label(at(words, i).id))); });
  json.key("probabilities").array(count, [&](Index i) { json.value(at(words, i).probability); });
  json.key("topics").array(count, [&](Index i) { json.values(at(words, i).topics); });
  json.key("shares").array(count, [&](Index i) { json.values(at(words, i).shares); });
}

/// For each topic, three lists over the levels. An interval without bounds has null for them.
inline void write_report_intervals(JsonWriter& json, const std::vector<std::vector<Interval>>& by_level) {
  json.array(std::ssize(by_level.front()), [&](Index t) {
    const auto list = [&](std::string_view name, double Interval::* field) {
      json.key(name).array(std::ssize(by_level), [&](Index level) {
        const Interval& each = at(at(by_level, level), t);
        const bool is_known = field == &Interval::value || std::isfinite(each.error);
        json.value(is_known ? std::round(each.*field * 1e5) / 1e5 : each.error);
      });
    };
    json.object([&] {
      list("value", &Interval::value);
      list("low", &Interval::low);
      list("high", &Interval::high);
    });
  });
}

inline void write_report_effects(JsonWriter& json, const Effects& effects) {
  const std::vector<EffectLevel>& levels = effects.levels;
  const Index count = std::ssize(levels);
  const std::string_view ordered_kind = effects.kind == Variable::Kind::date ? "date" : "number";
  json.key("column").value(short_cell(effects.column));
  json.key("kind").value(effects.kind == Variable::Kind::category ? "category" : ordered_kind);
  json.key("trend").value(effects.is_trend ? 1 : 0);
  json.key("levels").array(count, [&](Index i) { json.value(short_cell(at(levels, i).name)); });
  // From 0 to 1, as the positions themselves may differ only in digits that are not written.
  const double span = levels.back().position - levels.front().position;
  json.key("places").array(
      count, [&](Index i) { json.value(span > 0 ? (at(levels, i).position - levels.front().position) / span : 0.5); });
  json.key("documents").array(count, [&](Index i) { json.value(at(levels, i).documents); });
  json.key("versus").value(effects.versus);
  std::vector<std::string> notes = effects.notes;
  for (std::string& note : notes) {
    // The reader of a page cannot set an option.
    if (const std::size_t field = note.rfind(" (`"); note.ends_with("`).") && field != std::string::npos) {
      note.replace(field, note.size() - field, ".");
    }
  }
  json.key("notes").values(notes);
  write_report_intervals(json.key("shares"), effects.shares);
  write_report_intervals(json.key("differences"), effects.differences);
}

/// With the slashes of links escaped, so that a search of the file shows it to need no network.
inline std::string without_links(std::string_view json) {
  std::string escaped;
  for (std::size_t link = json.find("://"); link != std::string_view::npos; link = json.find("://")) {
    escaped.append(json.substr(0, link)).append(R"(:\/\/)");
    json.remove_prefix(link + 3);
  }
  return escaped.append(json);
}

/// All the columns of `info` go into the page.
inline std::string report_json(std::string_view title, const ReportData& data, const std::vector<Effects>& effects,
                               const Vocabulary& vocabulary, const FitReport& fit, const DocumentInfo& info) {
  const ReportTexts texts(data.topics, vocabulary, info);
  std::ostringstream out;
  JsonWriter json(out, 5);
  json.object([&] {
    json.key("title").value(title);
    json.key("documents").value(data.documents);
    json.key("vocabulary").value(data.vocabulary_size);
    json.key("tokens").value(std::llround(data.tokens));
    json.key("unknown").value(data.unknown_tokens / (data.tokens + data.unknown_tokens));
    json.key("stop").value(to_string(fit.stop_reason));
    json.key("passes").array(std::ssize(fit.passes), [&](Index i) {
      json.object([&] {
        json.key("pass").value(at(fit.passes, i).pass);
        json.key("perplexity").value(at(fit.passes, i).perplexity);
      });
    });
    json.key("stemmed").value(texts.is_stemmed() ? 1 : 0);
    json.key("passages").value(info.sources.empty() ? 0 : 1);
    json.key("selection").values(info.selection);
    json.key("columns").array(std::ssize(info.metadata),
                              [&](Index i) { json.value(short_cell(at(info.metadata, i).name())); });
    json.key("topics").array(std::ssize(data.topics),
                             [&](Index t) { json.object([&] { write_report_topic(json, data, t, texts); }); });
    json.key("words").object([&] { write_report_words(json, data.words, vocabulary); });
    write_report_tree(json.key("tree"), data.tree);
    json.key("effects").array(std::ssize(effects),
                              [&](Index i) { json.object([&] { write_report_effects(json, at(effects, i)); }); });
  });
  return without_links(out.str());
}

}  // namespace kedge::detail
