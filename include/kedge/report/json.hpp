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
#include "kedge/io/json.hpp"
#include "kedge/io/masking.hpp"
#include "kedge/report/data.hpp"
#include "kedge/report/effects_json.hpp"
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
  json.key("fragile").value(!data.is_firm.empty() && !at(data.is_firm, t) ? 1 : 0);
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
  JsonWriter json(out, 6);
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
    json.key("refits").value(data.refits);
    json.key("stemmed").value(texts.is_stemmed() ? 1 : 0);
    json.key("passages").value(info.sources.empty() ? 0 : 1);
    json.key("selection").values(info.selection);
    json.key("columns").array(std::ssize(info.metadata),
                              [&](Index i) { json.value(short_cell(at(info.metadata, i).name())); });
    json.key("topics").array(std::ssize(data.topics),
                             [&](Index t) { json.object([&] { write_report_topic(json, data, t, texts); }); });
    json.key("words").object([&] { write_report_words(json, data.words, vocabulary); });
    json.key("categories").value(data.has_categories ? 1 : 0);
    write_report_tree(json.key("tree"), data.tree);
    json.key("effects").array(std::ssize(effects),
                              [&](Index i) { json.object([&] { write_report_effects(json, at(effects, i)); }); });
  });
  return without_links(out.str());
}

}  // namespace kedge::detail
