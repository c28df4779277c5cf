#pragma once

#include <algorithm>

#include "kedge/core/strings/ascii.hpp"

namespace kedge {
namespace detail {

KEDGE_FUNC std::string_view without_padding(std::string_view cell) {
  cell.remove_prefix(std::min(cell.find_first_not_of(" \t"), cell.size()));
  return cell.substr(0, cell.find_last_not_of(" \t") + 1);
}

KEDGE_FUNC ColumnBuilder::ColumnBuilder(std::string name, const CellRules& rules) : shared_{std::move(name), rules} {}

KEDGE_FUNC void ColumnBuilder::add(std::string_view cell, CellPlace place) {
  const auto [entry, is_new] = known_.try_emplace(std::string(cell), static_cast<std::int32_t>(known_.size()));
  if (is_new) {
    shared_.places.push_back(place);
  }
  codes_.push_back(entry->second);
}

KEDGE_FUNC Column ColumnBuilder::finish() && {
  shared_.values.resize(known_.size());
  while (!known_.empty()) {
    auto entry = known_.extract(known_.begin());
    at(shared_.values, entry.mapped()) = std::move(entry.key());
  }
  Column column(std::make_shared<const Column::Shared>(std::move(shared_)));
  column.codes_ = std::move(codes_);
  return column;
}

KEDGE_FUNC bool marks_no_value(std::string_view cell) {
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

KEDGE_FUNC std::vector<Index> columns_called(const Metadata& metadata, std::string_view name) {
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

KEDGE_FUNC Index place_of_column(const Metadata& metadata, std::string_view name) {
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

KEDGE_FUNC bool needs_byte_order_mark(const Metadata& metadata) {
  return std::ranges::any_of(metadata, [](const Column& column) { return column.rules().needs_byte_order_mark; });
}

KEDGE_FUNC Metadata select_rows(const Metadata& metadata, std::span<const Index> rows) {
  Metadata selected;
  for (const Column& column : metadata) {
    selected.push_back(column.select(rows));
  }
  return selected;
}

KEDGE_FUNC Metadata columns_named(const Metadata& metadata, const std::vector<std::string>& names) {
  Metadata named;
  for (const std::string& name : names) {
    named.push_back(at(metadata, place_of_column(metadata, name)));
  }
  return named;
}

KEDGE_FUNC void require_rows(const Metadata& metadata, Index documents) {
  for (const Column& column : metadata) {
    require(column.rows() == documents, "the metadata (`metadata`) has ", column.rows(), " rows for ", documents,
            " documents; it needs one for each in their order, or a column of their names (`join`)",
            column.rows() + 1 == documents
                ? ". If its first row is no header, name the columns (`MetadataOptions::names = A,B`)"
                : "");
  }
}

}  // namespace detail

KEDGE_FUNC Column Column::select(std::span<const Index> rows) const {
  Column selected(shared_);
  selected.codes_ = detail::picked(codes_, rows);
  return selected;
}

KEDGE_FUNC bool Column::operator==(const Column& other) const {
  bool is_same = name() == other.name() && rows() == other.rows();
  for (Index row = 0; is_same && row < rows(); ++row) {
    is_same = (*this)[row] == other[row];
  }
  return is_same;
}

KEDGE_FUNC Column::Column(std::string name, const std::vector<std::string>& cells, const CellRules& rules) {
  detail::ColumnBuilder builder(std::move(name), rules);
  for (Index row = 0; const std::string& cell : cells) {
    builder.add(cell, {++row});
  }
  *this = std::move(builder).finish();
}

KEDGE_FUNC const Column& column_named(const Metadata& metadata, std::string_view name) {
  return detail::at(metadata, detail::place_of_column(metadata, name));
}

}  // namespace kedge
