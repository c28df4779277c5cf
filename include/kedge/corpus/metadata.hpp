#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "kedge/core/printable.hpp"
#include "kedge/core/types.hpp"

namespace kedge {

/// A column of metadata has a name, and a cell of text for each row. Each different value is stored once.
class Column {
 public:
  /// Makes a column with one row for each of `cells`.
  Column(std::string name, const std::vector<std::string>& cells) : name_(std::move(name)), codes_(cells.size()) {
    std::unordered_map<std::string_view, std::int32_t> known;
    auto values = std::make_shared<std::vector<std::string>>();
    for (std::size_t row = 0; row < cells.size(); ++row) {
      const auto [place, is_new] = known.try_emplace(cells[row], static_cast<std::int32_t>(values->size()));
      if (is_new) {
        values->push_back(cells[row]);
      }
      codes_[row] = place->second;
    }
    values_ = std::move(values);
  }

  /// Returns the heading by which options refer to the column.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// Returns the number of cells.
  [[nodiscard]] Index rows() const { return std::ssize(codes_); }
  /// Returns the text of one cell.
  [[nodiscard]] const std::string& operator[](Index row) const { return detail::at(*values_, code(row)); }

  /// Returns the different values. After `select()`, the list may hold values that no row has any more.
  [[nodiscard]] const std::vector<std::string>& values() const { return *values_; }
  /// Returns the position of a row's value in `values()`.
  [[nodiscard]] Index code(Index row) const { return detail::at(codes_, row); }

  /// Returns a column of the given rows, in the given order.
  [[nodiscard]] Column select(std::span<const Index> rows) const {
    return {name_, values_, detail::picked(codes_, rows)};
  }

  /// Compares the names and every cell.
  bool operator==(const Column& other) const {
    bool is_same = name_ == other.name_ && rows() == other.rows();
    for (Index row = 0; is_same && row < rows(); ++row) {
      is_same = (*this)[row] == other[row];
    }
    return is_same;
  }

 private:
  Column(std::string name, std::shared_ptr<const std::vector<std::string>> values, std::vector<std::int32_t> codes)
      : name_(std::move(name)), values_(std::move(values)), codes_(std::move(codes)) {}

  std::string name_;
  std::shared_ptr<const std::vector<std::string>> values_;
  std::vector<std::int32_t> codes_;
};

/// These columns say what is known of each document, such as its author or date. All columns have the same rows.
using Metadata = std::vector<Column>;

namespace detail {

inline std::string_view without_padding(std::string_view cell) {
  cell.remove_prefix(std::min(cell.find_first_not_of(" \t"), cell.size()));
  return cell.substr(0, cell.find_last_not_of(" \t") + 1);
}

/// Whether it is what R, pandas, a spreadsheet or a database writes for no value.
inline bool marks_no_value(std::string_view cell) {
  const std::string_view bare = without_padding(cell);
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "\\N", "<NA>"},
      [&](std::string_view mark) { return mark == bare; });
}

inline bool names_alike(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
  return std::ranges::equal(without_padding(a), without_padding(b), {}, lower, lower);
}

inline bool has_column(const Metadata& metadata, std::string_view name) {
  return std::ranges::any_of(metadata, [&](const Column& column) { return names_alike(column.name(), name); });
}

/// The place of the name that is spelled exactly so, or else but for padding and the case of A to Z.
inline Index place_of_column(const std::vector<std::string>& names, std::string_view name) {
  const bool has_exact = std::ranges::count(names, name) > 0;
  const auto matches = [&](const std::string& other) { return has_exact ? other == name : names_alike(other, name); };
  const auto count = std::ranges::count_if(names, matches);
  if (count == 0) {
    throw ColumnError(
        concat("there is no column ", excerpt(name),
               names.empty() ? ", as the documents have no metadata; give a table of it (--meta)"
                             : ", only " + excerpts(std::span(names).first(std::min<std::size_t>(names.size(), 30)))));
  }
  require(count == 1, count, " columns are named ", excerpt(name));
  return std::ranges::find_if(names, matches) - names.begin();
}

inline std::vector<std::string> names_of(const Metadata& metadata) {
  std::vector<std::string> names(metadata.size());
  std::ranges::transform(metadata, names.begin(), &Column::name);
  return names;
}

inline Metadata select_rows(const Metadata& metadata, std::span<const Index> rows) {
  Metadata selected;
  for (const Column& column : metadata) {
    selected.push_back(column.select(rows));
  }
  return selected;
}

inline void require_rows(const Metadata& metadata, Index documents) {
  for (const Column& column : metadata) {
    require(
        column.rows() == documents, "the metadata (--meta) has ", column.rows(), " rows for ", documents,
        " documents; it needs one for each, in their order",
        column.rows() + 1 == documents ? ". If its first row is no header, name the columns (--meta-columns A,B)" : "");
  }
}

}  // namespace detail

/// Finds a column by its name. If there is none, it throws a `ColumnError` that lists the columns.
inline const Column& column_named(const Metadata& metadata, std::string_view name) {
  return detail::at(metadata, detail::place_of_column(detail::names_of(metadata), name));
}

}  // namespace kedge
