#pragma once

// Results as CSV, for a spreadsheet, R or pandas.

#include <algorithm>
#include <ostream>
#include <string>
#include <vector>

#include "kedge/effects/effects.hpp"
#include "kedge/io/csv.hpp"
#include "kedge/model/shown_words.hpp"
#include "kedge/scores/exclusivity.hpp"
#include "kedge/scores/typical_documents.hpp"

namespace kedge {

/// Returns each topic's name. A topic without a name gets `topic_` and its number.
template <Real Scalar>
std::vector<std::string> topic_titles(const Model<Scalar>& model) {
  std::vector<std::string> titles;
  for (const TopicInfo& topic : model.topic_info()) {
    titles.push_back(topic.name.empty() ? detail::concat("topic_", titles.size()) : topic.name);
  }
  return titles;
}

namespace detail {

/// A heading that an earlier one has taken gets a number, as in "topic.1".
inline void write_headings(CsvWriter& csv, std::vector<std::string> own, std::vector<std::string> results) {
  for (std::size_t i = 0; i < results.size() + own.size(); ++i) {
    std::string& heading = i < results.size() ? results[i] : own[i - results.size()];
    const auto is_taken = [&] {
      return std::count(results.begin(), results.begin() + static_cast<Index>(std::min(i, results.size())), heading) >
             0;
    };
    const std::string plain = heading;
    for (int number = 1; is_taken(); ++number) {
      heading = concat(plain, '.', number);
    }
  }
  for (const std::vector<std::string>* headings : {&own, &results}) {
    for (const std::string& heading : *headings) {
      csv.text(heading);
    }
  }
  csv.end_row();
}

inline std::string spelled_out(const std::vector<TopWord>& words) {
  std::string line;
  for (const TopWord& word : words) {
    line.append(line.empty() ? "" : ", ").append(word.text);
  }
  return line;
}

/// A document's name, its metadata, and its text if no column has that. Where a table's own rows are the documents,
/// those columns are all.
template <Real Scalar>
Metadata columns_to_write(const Corpus<Scalar>& corpus) {
  const DocumentInfo& info = corpus.info();
  Metadata columns = info.metadata;
  const auto has = [&](const std::vector<std::string>& cells) {
    return std::ranges::any_of(columns, [&](const Column& column) { return column == Column(column.name(), cells); });
  };
  if (!info.sources.empty()) {
    // Each passage would repeat the whole of its text.
    std::erase_if(columns, [&](const Column& column) {
      return std::ranges::any_of(column.values(), [](const std::string& value) { return value.size() > 1000; });
    });
  }
  if (!info.labels.empty() && !has(info.labels)) {
    columns.emplace_back("label", info.labels);
  }
  if (!info.openings.empty() && (!info.sources.empty() || info.metadata.empty())) {
    columns.emplace_back(info.sources.empty() ? "text" : "passage", info.openings);
  }
  const bool has_own_names = !has(info.names) && std::ranges::any_of(info.names, [](const std::string& name) {
    return !number_in<Index>(name);
  });
  if (info.metadata.empty() || has_own_names) {
    std::vector<std::string> names(to_size(corpus.documents()));
    std::ranges::transform(ids_in({0, corpus.documents()}), names.begin(), [&](Index d) { return corpus.name(d); });
    columns.insert(columns.begin(), Column("document", names));
  }
  return columns;
}

}  // namespace detail

/// Writes a CSV table with a row for each document. A row has the document's metadata, then `topic`, `tokens` and the
/// share of each topic.
///
/// `topic` is the number of the largest topic, and is blank if the model knows none of the document's words. `tokens`
/// counts the tokens that the model knows.
template <Real Scalar, Real CountScalar>
void write_document_topics(const Sink& sink, const Model<Scalar>& model, const Corpus<CountScalar>& documents,
                           const TransformOptions& options = {}) {
  const Corpus<Scalar> corpus = documents;
  const Matrix<Scalar> theta = model.transform(corpus, options);
  const std::vector<double> tokens = detail::align(corpus, model.vocabulary(), model.words()).counts.lengths();
  const Metadata columns = detail::columns_to_write(corpus);
  std::vector<std::string> results = topic_titles(model);
  results.insert(results.begin(), {"topic", "tokens"});
  sink.write([&](std::ostream& out) {
    detail::CsvWriter csv(out);
    detail::write_headings(csv, detail::names_of(columns), results);
    for (Index d = 0; d < theta.rows(); ++d) {
      for (const Column& column : columns) {
        csv.text(column[d]);
      }
      const std::span<const Scalar> shares(&theta(d, 0), detail::to_size(theta.cols()));
      csv.text(detail::at(tokens, d) > 0 ? std::to_string(std::ranges::max_element(shares) - shares.begin()) : "");
      csv.number(detail::at(tokens, d));
      for (const Scalar share : shares) {
        csv.number(share);
      }
      csv.end_row();
    }
  });
}

/// Writes a CSV table with a row for each topic. A row has the topic's number, name and share, its `shown_words()`, and
/// its `frex_words()`. If there are `documents`, the name and any text of the one that shows the topic best follow.
template <Real Scalar>
void write_topic_sheet(const Sink& sink, const Model<Scalar>& model, const Corpus<Scalar>& documents = {},
                       Index top = 10, const Execution& execution = {}) {
  const bool has_examples = documents.documents() > 0;
  const Matrix<Scalar> theta = has_examples ? model.transform(documents, {.execution = execution}) : Matrix<Scalar>();
  const std::vector<std::vector<TopWord>> shown = shown_words(model, top);
  const std::vector<std::vector<TopWord>> frex = all_frex_words(model, top);
  const std::vector<double>& shares = model.report().topic_shares;
  sink.write([&](std::ostream& out) {
    detail::CsvWriter csv(out);
    std::vector<std::string> headings{"topic", "name", "share", "words", "frex_words", "example_document", "example"};
    headings.resize(has_examples ? 7 : 5);
    detail::write_headings(csv, {}, headings);
    for (Index t = 0; t < model.topics(); ++t) {
      csv.number(t).text(detail::at(model.topic_info(), t).name);
      shares.empty() ? csv.text("") : csv.number(detail::at(shares, t));
      csv.text(detail::spelled_out(detail::at(shown, t))).text(detail::spelled_out(detail::at(frex, t)));
      if (has_examples) {
        const std::vector<Index> best = typical_documents(theta, documents, t, 1);
        csv.text(best.empty() ? "" : documents.name(best.front()));
        csv.text(best.empty() ? "" : detail::notes_of(documents.info(), best.front()).opening);
      }
      csv.end_row();
    }
  });
}

/// Writes a CSV table with a row for each topic and level. A row has the share, its difference from the share at the
/// level `Effects::versus`, and the intervals of both.
template <Real Scalar>
void write_effects(const Sink& sink, const Model<Scalar>& model, const Effects& effects) {
  const std::vector<std::vector<TopWord>> shown = shown_words(model, 5);
  sink.write([&](std::ostream& out) {
    detail::CsvWriter csv(out);
    detail::write_headings(csv, {},
                           {"topic", "name", "words", "level", "documents", "share", "low", "high", "versus",
                            "difference", "difference_low", "difference_high"});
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
