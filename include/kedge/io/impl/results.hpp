#pragma once

#include <algorithm>
#include <concepts>
#include <ostream>
#include <string>
#include <vector>

#include "kedge/corpus/corpus_writer.hpp"
#include "kedge/effects/effects.hpp"
#include "kedge/io/csv.hpp"
#include "kedge/io/masking.hpp"
#include "kedge/model/shown_words.hpp"
#include "kedge/scores/exclusivity.hpp"
#include "kedge/scores/typical_documents.hpp"

namespace kedge {
namespace detail {

inline std::string spelled_out(const std::vector<TopWord>& words) {
  std::string line;
  for (const TopWord& word : words) {
    line.append(line.empty() ? "" : ", ").append(word.text);
  }
  return line;
}

}  // namespace detail

template <Real Scalar>
void write_topic_sheet(const Sink& sink, const Model<Scalar>& model, const Corpus<Scalar>& documents, Index top,
                       const Execution& execution) {
  const bool has_examples = documents.documents() > 0;
  const Matrix<Scalar> theta = has_examples ? model.transform(documents, {.execution = execution}) : Matrix<Scalar>();
  const std::vector<std::vector<TopWord>> shown = shown_words(model, top);
  const std::vector<std::vector<TopWord>> frex = all_frex_words(model, top);
  const std::vector<double>& shares = model.report().topic_shares;
  sink.write([&](std::ostream& out) {
    std::vector<std::string> headings{"topic", "name", "share", "words", "frex_words", "example_document", "example"};
    headings.resize(has_examples ? 7 : 5);
    detail::CsvWriter csv(out, headings, detail::needs_byte_order_mark(documents.info().metadata));
    for (Index t = 0; t < model.topics(); ++t) {
      csv.number(t).text(detail::at(model.topic_info(), t).name);
      shares.empty() ? csv.text("") : csv.number(detail::at(shares, t));
      csv.text(detail::spelled_out(detail::at(shown, t))).text(detail::spelled_out(detail::at(frex, t)));
      if (has_examples) {
        const std::vector<Index> best = typical_documents(theta, documents, t, 1);
        csv.text(best.empty() ? "" : documents.name(best.front()));
        csv.text(best.empty() ? "" : detail::masked(detail::notes_of(documents.info(), best.front()).opening));
      }
      csv.end_row();
    }
  });
}

namespace detail {

/// One topic at one level.
struct EffectRow {
  const Effects* part;
  Index level;
  Index topic;

  template <class Cell>
  [[nodiscard]] const Cell& in(std::vector<std::vector<Cell>> Effects::* table) const {
    return at(at(part->*table, level), topic);
  }
};

inline std::vector<EffectRow> rows_of(const Effects& effects, Index topics) {
  std::vector<EffectRow> rows;
  for (Index t = 0; t < topics; ++t) {
    for (const Effects& part : effects.tables()) {
      for (Index level = 0; level < std::ssize(part.levels); ++level) {
        rows.push_back({&part, level, t});
      }
    }
  }
  return rows;
}

}  // namespace detail

template <Real Scalar>
std::vector<ResultColumn> effects_table(const Model<Scalar>& model, const Effects& effects) {
  using detail::at;
  using Row = const detail::EffectRow&;
  const std::vector<detail::EffectRow> rows = detail::rows_of(effects, model.topics());
  std::vector<std::string> words(detail::to_size(model.topics()));
  std::ranges::transform(shown_words(model, 5), words.begin(), detail::spelled_out);

  std::vector<ResultColumn> table;
  const auto add = [&](std::string name, auto cell_of) {
    std::vector<decltype(cell_of(rows.front()))> cells(rows.size());
    std::ranges::transform(rows, cells.begin(), cell_of);
    table.push_back({std::move(name), std::move(cells)});
  };
  const auto add_figure = [&](std::string name, auto intervals, double Interval::* figure) {
    add(std::move(name), [&](Row row) { return static_cast<float>(row.in(intervals).*figure); });
  };
  add("topic", [](Row row) { return row.topic; });
  add("name", [&](Row row) { return at(model.topic_info(), row.topic).name; });
  add("words", [&](Row row) { return at(words, row.topic); });
  add("level", [](Row row) { return at(row.part->levels, row.level).name; });
  add("documents", [](Row row) { return at(row.part->levels, row.level).documents; });
  add_figure("share", &Effects::shares, &Interval::value);
  add_figure("low", &Effects::shares, &Interval::low);
  add_figure("high", &Effects::shares, &Interval::high);
  add("versus", [](Row row) { return row.part->versus_name(); });
  add_figure("difference", &Effects::differences, &Interval::value);
  add_figure("difference_low", &Effects::differences, &Interval::low);
  add_figure("difference_high", &Effects::differences, &Interval::high);
  add("versus_share",
      [](Row row) { return static_cast<float>(row.part->share_against(row.level, row.topic, row.part->versus)); });
  add("p_value", [](Row row) { return row.in(&Effects::p_values); });
  add("main_documents", [](Row row) { return row.in(&Effects::main_documents); });
  if (effects.is_trend) {
    add_figure("observed_share", &Effects::observed, &Interval::value);
  }
  if (!effects.within_column.empty()) {
    add("within", [](Row row) { return row.part->within_level; });
  }
  if (!effects.words.empty()) {
    add("level_words", [](Row row) { return detail::listed(row.in(&Effects::words)); });
  }
  return table;
}

template <Real Scalar>
void write_effects(const Sink& sink, const Model<Scalar>& model, const Effects& effects) {
  const std::vector<ResultColumn> table = effects_table(model, effects);
  std::vector<std::string> headings(table.size());
  std::ranges::transform(table, headings.begin(), &ResultColumn::name);
  sink.write([&](std::ostream& out) {
    detail::CsvWriter csv(out, headings, effects.needs_byte_order_mark);
    for (std::size_t row = 0; row < std::get<std::vector<Index>>(table.front().cells).size(); ++row) {
      for (const ResultColumn& column : table) {
        std::visit(
            [&]<class Cell>(const std::vector<Cell>& cells) {
              if constexpr (std::same_as<Cell, std::string>) {
                csv.text(cells[row]);
              } else {
                csv.number(cells[row]);
              }
            },
            column.cells);
      }
      csv.end_row();
    }
  });
}

}  // namespace kedge
