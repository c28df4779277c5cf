#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/text/tables/extra_headers.hpp"
#include "kedge/text/tables/layout.hpp"
#include "kedge/text/tables/row_names.hpp"

namespace kedge::detail {

/// The rows of a table that are documents, each with all its cells. The text and the options must outlive it.
class TableReader {
 public:
  TableReader(const DecodedText& text, const TableOptions& table, const TextOptions& options)
      : file_(text.name()),
        table_(&table),
        options_(&options),
        layout_(find_layout(text, table, options)),
        rows_(text, layout_.dialect),
        needs_byte_order_mark_(!text.is_plain_utf8()) {
    for (const std::string& name : table.text_columns) {
      text_columns_.push_back(column(name));
    }
    Index skip_rows = table.skip_rows;
    if (table.has_header) {
      if (layout_.header.line > 1) {
        note(options, "the header was found on line ", layout_.header.line);
      }
      skip_rows = rows_to_skip(text, layout_, skip_rows, options);
      row_names_ = has_row_names(text, layout_, skip_rows, text_columns_, options) ? 1 : 0;
      rows_.pass_line(layout_.header.line);
    }
    check_quotes_are_clear(text, layout_, columns() + row_names_);
    for (Index skipped = 0; skipped < skip_rows && !rows_.failed(); ++skipped) {
      require(rows_.next_or_blank() || rows_.failed(), "`skip_rows` is ", table.skip_rows, ", but ", file_,
              " has only ", skipped, table.has_header ? " rows after its header" : " rows");
    }
  }

  [[nodiscard]] std::size_t columns() const { return layout_.header.size(); }
  [[nodiscard]] const std::vector<std::size_t>& text_columns() const { return text_columns_; }

  /// Without a header, they are numbers from 1.
  [[nodiscard]] std::vector<std::string> headings() const {
    std::vector<std::string> names = layout_.header.cells();
    for (std::size_t i = 0; i < names.size() && !table_->has_header; ++i) {
      names[i] = std::to_string(i + 1);
    }
    return names;
  }

  [[nodiscard]] CellRules rules() const {
    return {unicode_cells().unicode, layout_.dialect.separator == ';', needs_byte_order_mark_};
  }

  /// Where the present row begins.
  [[nodiscard]] Index line() const { return rows_.row().line; }

  /// By its heading, or by its number if there is no header. Throws `ColumnError` if there is none.
  [[nodiscard]] std::size_t column(const std::string& name) const {
    return table_->has_header ? column_by_heading(layout_.header, file_, name)
                              : column_by_number(layout_.header, file_, name);
  }

  /// Moves to the next document. At the end it leaves its notes and returns false.
  bool next() {
    while (rows_.next()) {
      // Joined exports repeat the header.
      if (table_->has_header && columns() > 1 && rows_.row().has_cells_of(layout_.header)) {
        ++repeated_headers_;
        continue;
      }
      passed_over_ = rows_.blank_rows() + repeated_headers_;
      check_width(rows_.row());
      return true;
    }
    finish();
    return false;
  }

  /// Exactly as it came. It lasts until `next`.
  [[nodiscard]] std::string_view cell(std::size_t at) const {
    return at + row_names_ < rows_.row().size() ? rows_.row().exact(at + row_names_) : std::string_view();
  }

 private:
  /// A shifted or cut row would put the wrong text in a document, so each must be as wide as the header. Empty cells
  /// at the end do not count, unless it is only the width that tells what the columns are.
  void check_width(const TableRow& row) const {
    const std::size_t width = columns() + row_names_;
    const std::size_t least = table_->has_header && row_names_ == 0 ? layout_.header.filled_size() : width;
    if (row.filled_size() <= width && row.size() >= least) {
      return;
    }
    const bool has_escape = std::ranges::any_of(row.cells(), [](const std::string& of) { return of.ends_with('\\'); });
    fail(file_, ':', row.line, ": the row has ", row.size(), " cells, but ",
         table_->has_header && row_names_ == 0 ? "the header has " : "the others have ", width,
         "; a cell that holds the separator must be in quotes",
         has_escape ? ", as backslash escapes are read only before a quote" : "",
         row.line < layout_.header.line ? ", and `skip_rows` passes over a title" : "");
  }

  void finish() const {
    if (rows_.failed()) {
      fail_at_quote(file_, rows_);
    }
    if (rows_.first_escape() > 0) {
      note(*options_, "a backslash is taken to escape a quote, first on line ", rows_.first_escape());
    }
    if (passed_over_ > 0 && table_->name_column.empty()) {
      note(*options_, "empty rows or repeated headers passed over: ", passed_over_,
           "; documents are numbered without them, so set `name_column` to join results to the table");
    }
  }

  std::string file_;
  const TableOptions* table_;
  const TextOptions* options_;
  Layout layout_;
  RowReader rows_;
  bool needs_byte_order_mark_;
  std::vector<std::size_t> text_columns_;
  /// The cells of a row that come before the header's first: 0 or 1.
  std::size_t row_names_ = 0;
  Index repeated_headers_ = 0;
  /// Between the header and the last document.
  Index passed_over_ = 0;
};

}  // namespace kedge::detail
