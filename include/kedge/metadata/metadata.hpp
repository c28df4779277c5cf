#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "kedge/core/error.hpp"
#include "kedge/core/strings/printable.hpp"
#include "kedge/core/types.hpp"
#include "kedge/metadata/dates.hpp"

namespace kedge {
namespace detail {

using TimeReader = std::function<std::optional<Time>(std::string_view cell)>;

/// What only ICU can do for cells.
struct UnicodeTools {
  std::string (*spelling)(std::string_view cell);
  TimeReader (*time_reader)(const DateOptions& dates);
  /// The settings that read all the cells as times, as words for a user, or nothing.
  std::string (*date_advice)(std::span<const std::string> cells);
};

/// Where a cell stands in its table. Both count from 1, and the line is 0 if there is no file.
struct CellPlace {
  Index row = 0;
  Index line = 0;
};

std::string_view without_padding(std::string_view cell);

class ColumnBuilder;

}  // namespace detail

/// How the cells of a column are written. The readers of tables set these rules, and `unicode_cells()` gives them to a
/// column of your own.
struct CellRules {
  /// With these, cells that differ only in Unicode's normal forms are one level, and dates may have any format.
  const detail::UnicodeTools* unicode = nullptr;
  /// With this on, "2,47" is a number, as in a table of semicolons.
  bool has_decimal_commas = false;
  /// With this on, a CSV file that holds the column gets the byte-order mark that tells Excel of UTF-8.
  bool needs_byte_order_mark = false;
  /// With this on, the cells are the documents' own texts.
  bool is_text = false;

  /// Returns a cell as its level is spelled: without the blanks around it, and in one normal form.
  [[nodiscard]] std::string spelling(std::string_view cell) const {
    return unicode != nullptr ? unicode->spelling(cell) : std::string(detail::without_padding(cell));
  }
};

/// A column of metadata has a name, and a cell of text for each row. Each different value is stored once.
class Column {
 public:
  /// Makes a column with one row for each of `cells`.
  Column(std::string name, const std::vector<std::string>& cells, const CellRules& rules = {});

  /// Returns the heading by which options refer to the column.
  [[nodiscard]] const std::string& name() const { return shared_->name; }
  /// Returns the number of cells.
  [[nodiscard]] Index rows() const { return std::ssize(codes_); }
  /// Returns the text of one cell, exactly as it came.
  [[nodiscard]] const std::string& operator[](Index row) const { return detail::at(values(), code(row)); }
  /// Returns the different values. After `select()`, the list may hold values that no row has any more.
  [[nodiscard]] const std::vector<std::string>& values() const { return shared_->values; }
  /// Returns the position of a row's value in `values()`.
  [[nodiscard]] Index code(Index row) const { return detail::at(codes_, row); }
  /// Returns how the cells are written.
  [[nodiscard]] const CellRules& rules() const { return shared_->rules; }

  /// Returns a column of the given rows, in the given order.
  [[nodiscard]] Column select(std::span<const Index> rows) const;

  /// Compares the names and every cell.
  bool operator==(const Column& other) const;

  /// @cond LIBRARY_ONLY
  friend detail::CellPlace place_of(const Column& column, Index code) {
    return detail::at(column.shared_->places, code);
  }
  /// For a message: a value, and the first row of the table that has it.
  friend std::string cited(const Column& column, Index code) {
    const detail::CellPlace place = place_of(column, code);
    return detail::concat(detail::excerpt(detail::at(column.values(), code)), " in row ", place.row,
                          place.line > 0 ? detail::concat(" (line ", place.line, ')') : "");
  }
  /// @endcond

 private:
  friend class detail::ColumnBuilder;

  struct Shared {
    std::string name;
    CellRules rules;
    std::vector<std::string> values{};
    std::vector<detail::CellPlace> places{};
  };

  explicit Column(std::shared_ptr<const Shared> shared) : shared_(std::move(shared)) {}

  std::shared_ptr<const Shared> shared_;
  std::vector<std::int32_t> codes_;
};

namespace detail {

class ColumnBuilder {
 public:
  ColumnBuilder(std::string name, const CellRules& rules);

  [[nodiscard]] const std::string& name() const { return shared_.name; }
  [[nodiscard]] Index rows() const { return std::ssize(codes_); }

  void add(std::string_view cell, CellPlace place);

  Column finish() &&;

 private:
  Column::Shared shared_;
  std::unordered_map<std::string, std::int32_t> known_;
  std::vector<std::int32_t> codes_;
};

}  // namespace detail

/// These columns say what is known of each document, such as its author or date. All columns have the same rows.
using Metadata = std::vector<Column>;

namespace detail {

/// Whether it is what R, pandas, a spreadsheet or a database writes for no value.
bool marks_no_value(std::string_view cell);

/// The places of the columns that are named exactly so, or else but for padding, normal forms and the case of A to Z.
std::vector<Index> columns_called(const Metadata& metadata, std::string_view name);
Index place_of_column(const Metadata& metadata, std::string_view name);
bool needs_byte_order_mark(const Metadata& metadata);
Metadata select_rows(const Metadata& metadata, std::span<const Index> rows);
Metadata columns_named(const Metadata& metadata, const std::vector<std::string>& names);
void require_rows(const Metadata& metadata, Index documents);

}  // namespace detail

/// Finds a column by its name. If there is none, it throws a `ColumnError` that lists the columns.
const Column& column_named(const Metadata& metadata, std::string_view name);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/metadata/impl/metadata.hpp"
#endif
