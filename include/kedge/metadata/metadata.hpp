#pragma once

#include <algorithm>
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

#include "kedge/core/strings/ascii.hpp"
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

inline std::string_view without_padding(std::string_view cell) {
  cell.remove_prefix(std::min(cell.find_first_not_of(" \t"), cell.size()));
  return cell.substr(0, cell.find_last_not_of(" \t") + 1);
}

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
  [[nodiscard]] Column select(std::span<const Index> rows) const {
    Column selected(shared_);
    selected.codes_ = detail::picked(codes_, rows);
    return selected;
  }

  /// Compares the names and every cell.
  bool operator==(const Column& other) const {
    bool is_same = name() == other.name() && rows() == other.rows();
    for (Index row = 0; is_same && row < rows(); ++row) {
      is_same = (*this)[row] == other[row];
    }
    return is_same;
  }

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
  ColumnBuilder(std::string name, const CellRules& rules) : shared_{std::move(name), rules} {}

  [[nodiscard]] const std::string& name() const { return shared_.name; }
  [[nodiscard]] Index rows() const { return std::ssize(codes_); }

  void add(std::string_view cell, CellPlace place) {
    const auto [entry, is_new] = known_.try_emplace(std::string(cell), static_cast<std::int32_t>(known_.size()));
    if (is_new) {
      shared_.places.push_back(place);
    }
    codes_.push_back(entry->second);
  }

  Column finish() && {
    shared_.values.resize(known_.size());
    while (!known_.empty()) {
      auto entry = known_.extract(known_.begin());
      at(shared_.values, entry.mapped()) = std::move(entry.key());
    }
    Column column(std::make_shared<const Column::Shared>(std::move(shared_)));
    column.codes_ = std::move(codes_);
    return column;
  }

 private:
  Column::Shared shared_;
  std::unordered_map<std::string, std::int32_t> known_;
  std::vector<std::int32_t> codes_;
};

}  // namespace detail

inline Column::Column(std::string name, const std::vector<std::string>& cells, const CellRules& rules) {
  detail::ColumnBuilder builder(std::move(name), rules);
  for (Index row = 0; const std::string& cell : cells) {
    builder.add(cell, {++row});
  }
  *this = std::move(builder).finish();
}

/// These columns say what is known of each document, such as its author or date. All columns have the same rows.
using Metadata = std::vector<Column>;

namespace detail {

/// Whether it is what R, pandas, a spreadsheet or a database writes for no value.
inline bool marks_no_value(std::string_view cell) {
  const std::string_view bare = without_padding(cell);
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "\\N", "<NA>"},
      [&](std::string_view mark) { return mark == bare; });
}

inline std::vector<std::string> names_of(const Metadata& metadata) {
  std::vector<std::string> names(metadata.size());
  std::ranges::transform(metadata, names.begin(), &Column::name);
  return names;
}

/// The places of the columns that are named exactly so, or else but for padding, normal forms and the case of A to Z.
inline std::vector<Index> columns_called(const Metadata& metadata, std::string_view name) {
  std::vector<Index> exact;
  std::vector<Index> alike;
  for (Index place = 0; const Column& column : metadata) {
    if (column.name() == name) {
      exact.push_back(place);
    } else if (in_ascii_lower(column.rules().spelling(column.name())) ==
               in_ascii_lower(column.rules().spelling(name))) {
      alike.push_back(place);
    }
    ++place;
  }
  return exact.empty() ? alike : exact;
}

inline Index place_of_column(const Metadata& metadata, std::string_view name) {
  constexpr std::size_t most_listed = 30;
  const std::vector<Index> places = columns_called(metadata, name);
  if (places.empty()) {
    const std::vector<std::string> names = names_of(metadata);
    throw ColumnError(concat("there is no column ", excerpt(name),
                             names.empty()
                                 ? ", as the documents have no metadata; give a table of it (`metadata`)"
                                 : ", only " + excerpts(std::span(names).first(std::min(names.size(), most_listed)))));
  }
  // A table and its metadata both have the column of names.
  const auto is_like_first = [&](Index place) { return at(metadata, place) == at(metadata, places.front()); };
  require(std::ranges::all_of(places, is_like_first), places.size(), " columns are named ", excerpt(name));
  return places.front();
}

inline bool needs_byte_order_mark(const Metadata& metadata) {
  return std::ranges::any_of(metadata, [](const Column& column) { return column.rules().needs_byte_order_mark; });
}

inline Metadata select_rows(const Metadata& metadata, std::span<const Index> rows) {
  Metadata selected;
  for (const Column& column : metadata) {
    selected.push_back(column.select(rows));
  }
  return selected;
}

inline Metadata columns_named(const Metadata& metadata, const std::vector<std::string>& names) {
  Metadata named;
  for (const std::string& name : names) {
    named.push_back(at(metadata, place_of_column(metadata, name)));
  }
  return named;
}

inline void require_rows(const Metadata& metadata, Index documents) {
  for (const Column& column : metadata) {
    require(column.rows() == documents, "the metadata (`metadata`) has ", column.rows(), " rows for ", documents,
            " documents; it needs one for each in their order, or a column of their names (`join`)",
            column.rows() + 1 == documents
                ? ". If its first row is no header, name the columns (`MetadataOptions::names = A,B`)"
                : "");
  }
}

}  // namespace detail

/// Finds a column by its name. If there is none, it throws a `ColumnError` that lists the columns.
inline const Column& column_named(const Metadata& metadata, std::string_view name) {
  return detail::at(metadata, detail::place_of_column(metadata, name));
}

}  // namespace kedge
