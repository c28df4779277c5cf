#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/core/range.hpp"
#include "kedge/metadata/join.hpp"
#include "kedge/text/options.hpp"
#include "kedge/text/rows/row_store.hpp"
#include "kedge/text/rows/table_shape.hpp"

namespace kedge::detail {

/// Keeps the texts' rows until all have come, since both a join and a column's type turn on the whole column. It then
/// chooses among them, and gives the metadata of the chosen.
class RowKeeper {
 public:
  RowKeeper(const TextOptions& options, Spool spool)
      : given_(options.metadata), has_conditions_(!options.where.empty()), store_(std::move(spool)) {
    require(options.join.empty() || !given_.empty(), "a column to join by (`join`) needs metadata (`metadata`)");
    require_rows(given_, given_.empty() ? 0 : given_.front().rows());
  }

  /// Columns may be added between rows.
  void describe(TableShape shape) { shape_ = std::move(shape); }

  /// Whether the texts must wait for `choose`.
  [[nodiscard]] bool holds_texts() const { return has_conditions_; }
  [[nodiscard]] bool has_metadata() const { return !given_.empty() || !shape_.kept.empty(); }

  void add(StoredRow row, FunctionRef<std::string_view(Index)> cell) {
    if (!has_conditions_ && !has_metadata() && !shape_.may_widen) {
      return;
    }
    row.cells.resize(shape_.headings.size());
    for (const Index column : has_conditions_ || !given_.empty() ? ids_in({0, std::ssize(row.cells)}) : shape_.kept) {
      at(row.cells, column) = cell(column);
    }
    row.text = has_conditions_ ? row.text : "";
    store_.add(row);
  }

  /// After the last row. Calls `take` with each chosen row, if the texts have waited.
  void choose(const TextOptions& options, FunctionRef<void(const StoredRow&)> take) {
    store_.close();
    if (!given_.empty()) {
      join(options);
    }
    if (has_conditions_) {
      chosen_ = rows_where(columns_to_test(options.where), options.where, options.dates);
      store_.for_each(chosen_, take);
    }
  }

  /// A row for each of these texts, which are counted among the chosen. They rise, and may repeat.
  [[nodiscard]] Metadata metadata_of(const std::vector<Index>& texts) const {
    return columns_of(has_conditions_ ? picked(chosen_, texts) : texts, shape_.kept);
  }

 private:
  void join(const TextOptions& options) {
    std::vector<std::string> names;
    store_.for_each(ids_in({0, store_.rows()}), [&](const StoredRow& row) { names.emplace_back(row.name); });
    names.resize(std::ranges::all_of(names, &std::string::empty) ? 0 : names.size());
    std::optional<Join> shared;
    if (names.empty()) {
      std::vector<Index> own = ids_in({0, std::ssize(shape_.headings)});
      std::erase_if(own, [&](Index i) { return columns_called(given_, at(shape_.headings, i)).empty(); });
      shared = join_by_shared_column(own_columns(ids_in({0, store_.rows()}), own), given_, options.join);
    }
    const Join join = shared ? *shared : Joiner(given_, names, store_.rows()).run(options.join, shape_.is_folder);
    if (join.column.empty() && !names.empty()) {
      note(options, "no column of the metadata holds the documents' names, so its rows go by their order");
    } else if (options.join.empty() && !join.keeps_order()) {
      note(options, "the metadata is joined by its column ", excerpt(join.column));
    }
    given_ = select_rows(given_, join.rows);
  }

  /// A table's other columns may be large, so only those that the conditions name are read.
  [[nodiscard]] Metadata columns_to_test(const std::vector<Condition>& conditions) const {
    const Metadata headings = columns_of({}, ids_in({0, std::ssize(shape_.headings)}));
    std::vector<Index> own;
    for (const Condition& condition : conditions) {
      if (const Index place = place_of_column(headings, condition.column); place < std::ssize(shape_.headings)) {
        own.push_back(place);
      }
    }
    return columns_of(ids_in({0, store_.rows()}), own);
  }

  /// The columns of the texts' own table, and then all the columns that were given.
  [[nodiscard]] Metadata columns_of(const std::vector<Index>& rows, const std::vector<Index>& own) const {
    Metadata metadata = own_columns(rows, own);
    std::ranges::copy(select_rows(given_, rows), std::back_inserter(metadata));
    return metadata;
  }

  [[nodiscard]] Metadata own_columns(const std::vector<Index>& rows, const std::vector<Index>& own) const {
    std::vector<ColumnBuilder> builders;
    for (const Index column : own) {
      CellRules rules = shape_.rules;
      rules.is_text = std::ranges::count(shape_.texts, column) > 0;
      builders.emplace_back(at(shape_.headings, column), rules);
    }
    store_.for_each(own.empty() ? std::span<const Index>() : rows, [&](const StoredRow& row) {
      for (std::size_t i = 0; i < own.size(); ++i) {
        builders[i].add(own[i] < std::ssize(row.cells) ? at(row.cells, own[i]) : "", row.place);
      }
    });
    std::vector<Index> places(rows.size());
    for (std::size_t i = 1; i < rows.size(); ++i) {
      places[i] = places[i - 1] + (rows[i] != rows[i - 1] ? 1 : 0);
    }
    Metadata metadata;
    for (ColumnBuilder& builder : builders) {
      metadata.push_back(std::move(builder).finish().select(places));
    }
    return metadata;
  }

  /// After the join, it has a row for each text.
  Metadata given_;
  bool has_conditions_;
  TableShape shape_;
  RowStore store_;
  std::vector<Index> chosen_;
};

}  // namespace kedge::detail
