#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <utility>

#include "kedge/corpus/renumbering.hpp"
#include "kedge/io/csv.hpp"
#include "kedge/io/json.hpp"
#include "kedge/model/categories.hpp"

namespace kedge {
namespace detail {

/// A heading that is taken gets a number, as in "topic.1".
inline std::string free_heading(const std::string& plain, const std::set<std::string>& taken) {
  std::string heading = plain;
  for (int number = 1; taken.contains(heading); ++number) {
    heading = concat(plain, '.', number);
  }
  return heading;
}

inline std::vector<std::string> made_distinct(std::vector<std::string> headings) {
  std::set<std::string> taken;
  for (std::string& heading : headings) {
    heading = *taken.insert(free_heading(heading, taken)).first;
  }
  return headings;
}

/// A document's name, its metadata, and its text if no column has that. Where a table's own rows are the documents,
/// those columns are all.
template <Real Scalar>
Metadata columns_to_write(const Corpus<Scalar>& corpus) {
  const DocumentInfo& info = corpus.info();
  Metadata columns = info.metadata;
  const auto has = [&](const std::vector<std::string>& cells) {
    return std::ranges::any_of(columns, [&](const Column& column) {
      Index row = 0;
      return std::ranges::all_of(
          cells, [&](const std::string& cell) { return without_padding(column[row++]) == without_padding(cell); });
    });
  };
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

template <Real Scalar>
class DocumentTable {
 public:
  DocumentTable(const Model<Scalar>& model, const Corpus<Scalar>& corpus, const TransformOptions& options)
      : columns(columns_to_write(corpus)),
        theta(model.transform(corpus, options)),
        tokens(align(corpus, model.vocabulary(), model.words()).counts.lengths()),
        coded(has_categories(model) ? categorize(model, corpus, options.execution) : std::vector<Categorized>()),
        sources_(corpus.info().sources) {
    std::vector<std::string> results = topic_titles(model);
    results.insert(results.begin(), {"topic", "tokens"});
    if (has_categories(model)) {
      results.insert(results.begin(), {"category", "confidence"});
    }
    results = made_distinct(std::move(results));
    const std::set<std::string> taken(results.begin(), results.end());
    std::set<std::string> all = taken;
    for (const Column& column : columns) {
      all.insert(column.name());
    }
    for (const Column& column : columns) {
      headings.push_back(taken.contains(column.name()) ? *all.insert(free_heading(column.name(), all)).first
                                                       : column.name());
    }
    headings.insert(headings.end(), results.begin(), results.end());
  }

  /// A long text is written once, and not beside each of its passages.
  [[nodiscard]] std::string_view cell(const Column& column, Index d) const {
    constexpr std::size_t longest_repeated = 1000;
    const bool is_later_passage = !sources_.empty() && d > 0 && at(sources_, d) == at(sources_, d - 1);
    return is_later_passage && column.rules().is_text && column[d].size() > longest_repeated ? std::string_view("")
                                                                                             : column[d];
  }

  [[nodiscard]] std::span<const Scalar> shares(Index d) const { return {&theta(d, 0), to_size(theta.cols())}; }

  [[nodiscard]] std::optional<Index> main_topic(Index d) const {
    return at(tokens, d) > 0 ? std::optional(likeliest(theta, d)) : std::nullopt;
  }

  Metadata columns;
  Matrix<Scalar> theta;
  std::vector<double> tokens;
  /// Empty if the model has no categories.
  std::vector<Categorized> coded;
  std::vector<std::string> headings;

 private:
  std::vector<Index> sources_;
};

}  // namespace detail

template <Real Scalar>
std::vector<std::string> topic_titles(const Model<Scalar>& model) {
  std::vector<std::string> titles;
  for (const TopicInfo& topic : model.topic_info()) {
    titles.push_back(topic.name.empty() ? detail::concat("topic_", titles.size()) : topic.name);
  }
  return titles;
}

template <Real Scalar>
void write_document_topics(const Sink& sink, const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                           const TransformOptions& options) {
  const detail::DocumentTable<Scalar> table(model, documents, options);
  sink.write([&](std::ostream& out) {
    detail::CsvWriter csv(out, table.headings, detail::needs_byte_order_mark(table.columns));
    for (Index d = 0; d < table.theta.rows(); ++d) {
      for (const Column& column : table.columns) {
        csv.text(table.cell(column, d));
      }
      if (!table.coded.empty()) {
        csv.text(detail::at(table.coded, d).name).number(static_cast<Scalar>(detail::at(table.coded, d).confidence));
      }
      const std::optional<Index> topic = table.main_topic(d);
      csv.text(topic ? std::to_string(*topic) : "").number(detail::at(table.tokens, d));
      for (const Scalar share : table.shares(d)) {
        csv.number(share);
      }
      csv.end_row();
    }
  });
}

template <Real Scalar>
void write_document_json_lines(const Sink& sink, const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                               const TransformOptions& options) {
  const detail::DocumentTable<Scalar> table(model, documents, options);
  const std::vector<std::string> keys = detail::made_distinct(table.headings);
  sink.write([&](std::ostream& out) {
    for (Index d = 0; d < table.theta.rows(); ++d) {
      detail::JsonWriter json(out, 0);
      json.object([&] {
        auto key = keys.begin();
        for (const Column& column : table.columns) {
          json.key(*key++).value(table.cell(column, d));
        }
        if (!table.coded.empty()) {
          const Categorized& coded = detail::at(table.coded, d);
          json.key(*key++);
          coded.category >= 0 ? json.value(coded.name) : json.null();
          json.key(*key++).exact(static_cast<Scalar>(coded.confidence));
        }
        const std::optional<Index> topic = table.main_topic(d);
        json.key(*key++);
        topic ? json.value(*topic) : json.null();
        json.key(*key++).exact(detail::at(table.tokens, d));
        for (const Scalar share : table.shares(d)) {
          json.key(*key++).exact(share);
        }
      });
      out << '\n';
    }
  });
}

}  // namespace kedge
