#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/core/bytes.hpp"
#include "kedge/core/function_ref.hpp"
#include "kedge/core/os/spool.hpp"
#include "kedge/metadata/metadata.hpp"

namespace kedge::detail {

/// One row of a table, as views.
struct StoredRow {
  CellPlace place{};
  std::string_view name{};
  std::string_view label{};
  std::string_view text{};
  /// The columns past the last are empty.
  std::vector<std::string_view> cells{};
};

/// A table's rows in a spool, so that they need not fit in memory.
class RowStore {
 public:
  explicit RowStore(Spool spool) : spool_(std::move(spool)) {}

  [[nodiscard]] Index rows() const { return rows_; }

  void add(const StoredRow& row) {
    open_.number(row.place.line);
    for (const std::string_view part : {row.name, row.label, row.text}) {
      open_.text(part);
    }
    for (std::uint32_t column = 1; const std::string_view cell : row.cells) {
      if (!cell.empty()) {
        open_.number(column);
        open_.text(cell);
      }
      ++column;
    }
    open_.number(std::uint32_t{0});
    ++rows_;
    if (open_.bytes().size() >= chunk_bytes) {
      close();
    }
  }

  /// Makes the rows so far readable.
  void close() {
    if (!open_.bytes().empty()) {
      chunks_.push_back({rows_, spool_.size(), open_.bytes().size()});
      spool_.append(std::exchange(open_, {}).bytes());
    }
  }

  /// The `rows` rise, and may repeat. `visit` is called once for each different one.
  void for_each(std::span<const Index> rows, FunctionRef<void(const StoredRow&)> visit) const {
    std::string bytes;
    StoredRow row;
    while (!rows.empty()) {
      const auto chunk = std::ranges::upper_bound(chunks_, rows.front(), {}, &Chunk::end_row);
      bytes.resize(chunk->size);
      ByteReader in({bytes.data(), spool_.read(chunk->offset, bytes)});
      for (Index next = chunk == chunks_.begin() ? 0 : (chunk - 1)->end_row; next < chunk->end_row && !rows.empty();
           ++next) {
        read(in, next, row);
        if (next == rows.front()) {
          visit(row);
          rows = {std::ranges::upper_bound(rows, next), rows.end()};
        }
      }
    }
  }

 private:
  static constexpr std::size_t chunk_bytes = std::size_t{1} << 18U;

  struct Chunk {
    Index end_row;
    std::int64_t offset;
    std::size_t size;
  };

  static void read(ByteReader& in, Index number, StoredRow& row) {
    row.place = {number + 1, in.number<Index>()};
    for (std::string_view* part : {&row.name, &row.label, &row.text}) {
      *part = in.text();
    }
    row.cells.clear();
    while (const auto column = in.number<std::uint32_t>()) {
      row.cells.resize(column);
      row.cells.back() = in.text();
    }
  }

  Spool spool_;
  ByteWriter open_;
  std::vector<Chunk> chunks_;
  Index rows_ = 0;
};

}  // namespace kedge::detail
