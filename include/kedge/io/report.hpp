#pragma once

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/core/printable.hpp"
#include "kedge/io/json.hpp"
#include "kedge/io/report_data.hpp"
#include "kedge/io/report_page.hpp"
#include "kedge/io/report_script.hpp"
#include "kedge/io/sink.hpp"

namespace kedge {

struct ReportOptions {
  std::string title = "Topics";
  Execution execution{};
};

namespace detail {

/// Cut between characters if it is long, since a title may be a whole document.
inline std::string short_title(std::string_view title) {
  constexpr std::size_t longest = 300;
  std::size_t end = 0;
  while (end < title.size() && end < longest) {
    end += std::max<std::size_t>(1, leading_character_size(title.substr(end)));
  }
  return std::string(title.substr(0, end)).append(end < title.size() ? "..." : "");
}

/// "name [label]: opening", or nothing if the corpus knows none of them.
inline std::string document_title(const DocumentInfo& info, Index document) {
  const DocumentNotes notes = notes_of(info, document);
  if (notes.name.empty() && notes.label.empty() && notes.opening.empty()) {
    return "";
  }
  return short_title(concat(notes.name.empty() ? std::to_string(document + 1) : notes.name,
                            notes.label.empty() ? "" : " [" + notes.label + ']',
                            notes.opening.empty() ? "" : ": " + notes.opening));
}

inline void write_report_topic(JsonWriter& json, const ReportData& data, Index t, const DocumentInfo& info) {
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
    const ReportDocument& document = at(topic.documents, i);
    json.object([&] {
      json.key("number").value(document.id + 1);
      json.key("title").value(document_title(info, document.id));
      json.key("share").value(document.share);
      json.key("tokens").value(std::llround(document.tokens));
      json.key("words").values(document.words);
    });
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

inline void write_report_json(std::ostream& out, const ReportData& data, const Vocabulary& vocabulary,
                              const FitReport& fit, const DocumentInfo& info, const ReportOptions& options) {
  JsonWriter json(out, 5);
  json.object([&] {
    json.key("title").value(options.title);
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
    json.key("topics").array(std::ssize(data.topics),
                             [&](Index t) { json.object([&] { write_report_topic(json, data, t, info); }); });
    json.key("words").object([&] { write_report_words(json, data.words, vocabulary); });
  });
}

}  // namespace detail

/// Writes one HTML page, which needs no network, for exploring the model's topics in `documents`. Words are matched
/// as in `Model::transform`. Beyond that transform it costs O(topics^2 * (words + topics) + topics * nonzeros).
template <Real Scalar, Documents Input>
void write_report(const Sink& sink, const Model<Scalar>& model, const Input& documents,
                  const ReportOptions& options = {}) {
  const Corpus<Scalar> corpus = detail::to_corpus<Scalar>(documents);
  sink.write([&](std::ostream& out) {
    const detail::MainModality main(model, corpus);
    const detail::ReportData data = detail::report_data(main, options.execution, corpus.info().sources);
    // Users' text goes only into the JSON, and the script puts it on the page as text nodes.
    out << detail::report_head << detail::report_body << R"(<script id="data" type="application/json">)";
    detail::write_report_json(out, data, main.model.vocabulary(), model.report(), corpus.info(), options);
    out << "</script>\n<script>" << detail::report_script_basics << detail::report_script_charts
        << detail::report_script_panels << "</script>\n</body>\n</html>\n";
  });
}

}  // namespace kedge
