#pragma once

// Metadata that comes in pieces: from blocks, from the disk, or from other ranks.

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "kedge/core/bytes.hpp"
#include "kedge/metadata/metadata.hpp"

namespace kedge::detail {

/// Puts rows under each other, matching their columns by name. A row is blank in the columns that it lacks.
class MetadataBuilder {
 public:
  void add(const Metadata& metadata, Index row) {
    for (const Column& column : metadata) {
      const auto is_next = [&](const ColumnBuilder& each) {
        return each.name() == column.name() && each.rows() <= rows_;
      };
      const auto found = std::ranges::find_if(columns_, is_next);
      ColumnBuilder& builder = found != columns_.end() ? *found : columns_.emplace_back(column.name(), column.rules());
      fill(builder);
      builder.add(column[row], place_of(column, column.code(row)));
    }
    ++rows_;
  }

  void add_all(const Metadata& metadata) {
    for (Index row = 0; !metadata.empty() && row < metadata.front().rows(); ++row) {
      add(metadata, row);
    }
  }

  Metadata finish() && {
    Metadata metadata;
    for (ColumnBuilder& builder : columns_) {
      fill(builder);
      metadata.push_back(std::move(builder).finish());
    }
    return metadata;
  }

 private:
  void fill(ColumnBuilder& builder) const {
    while (builder.rows() < rows_) {
      builder.add("", {builder.rows() + 1});
    }
  }

  std::vector<ColumnBuilder> columns_;
  Index rows_ = 0;
};

/// ICU's tools, if any column has them. Bytes cannot hold their address.
inline const UnicodeTools* unicode_tools_of(const Metadata& metadata) {
  const UnicodeTools* tools = nullptr;
  for (const Column& column : metadata) {
    tools = tools != nullptr ? tools : column.rules().unicode;
  }
  return tools;
}

inline void pack_columns(ByteWriter& out, const Metadata& metadata) {
  for (const Column& column : metadata) {
    const CellRules& rules = column.rules();
    out.text(column.name());
    for (const bool rule :
         {rules.unicode != nullptr, rules.has_decimal_commas, rules.needs_byte_order_mark, rules.is_text}) {
      out.number<std::uint8_t>(rule ? 1 : 0);
    }
    out.texts(column.values());
    std::vector<Index> places;
    for (Index code = 0; code < std::ssize(column.values()); ++code) {
      places.insert(places.end(), {place_of(column, code).row, place_of(column, code).line});
    }
    out.list(places);
    out.number(column.rows());
    for (Index row = 0; row < column.rows(); ++row) {
      out.number(static_cast<std::int32_t>(column.code(row)));
    }
  }
}

/// Reads to the end of `in`.
inline Metadata unpack_columns(ByteReader in, const UnicodeTools* tools) {
  const auto rule = [&] { return in.number<std::uint8_t>() != 0; };
  Metadata metadata;
  while (!in.empty()) {
    const std::string name(in.text());
    ColumnBuilder builder(name, {rule() ? tools : nullptr, rule(), rule(), rule()});
    const std::vector<std::string> values = in.texts();
    const std::vector<Index> places = in.list<Index>();
    for (const Index code : in.list<std::int32_t>()) {
      builder.add(at(values, code), {at(places, 2 * code), at(places, 2 * code + 1)});
    }
    metadata.push_back(std::move(builder).finish());
  }
  return metadata;
}

}  // namespace kedge::detail
