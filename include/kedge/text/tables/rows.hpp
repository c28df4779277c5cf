#pragma once

#include <csv.h>

#include <algorithm>
#include <new>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/io/scanner.hpp"
#include "kedge/metadata/metadata.hpp"
#include "kedge/text/decode.hpp"

namespace kedge::detail {

struct Dialect {
  char separator = ',';
  bool has_quotes = true;
};

/// Its cells share one string, so that reading row after row allocates nothing.
struct TableRow {
  Index line = 1;
  /// The first later line with any text that a quoted cell runs into, or 0.
  Index continued_at = 0;
  std::string bytes{};
  std::vector<std::size_t> ends{};

  [[nodiscard]] std::size_t size() const { return ends.size(); }

  [[nodiscard]] std::string_view exact(std::size_t column) const {
    const std::size_t begin = column == 0 ? 0 : ends[column - 1];
    return std::string_view(bytes).substr(begin, ends[column] - begin);
  }

  [[nodiscard]] std::string_view operator[](std::size_t column) const { return without_padding(exact(column)); }

  /// Without the empty cells at the end.
  [[nodiscard]] std::size_t filled_size() const {
    const std::size_t last = bytes.find_last_not_of(" \t");
    return last == std::string::npos
               ? 0
               : static_cast<std::size_t>(std::ranges::upper_bound(ends, last) - ends.begin()) + 1;
  }

  /// A lone "" is not blank: it is how an empty cell is written in a table of one column.
  [[nodiscard]] bool is_blank() const { return filled_size() == 0 && size() != 1; }
  [[nodiscard]] bool has_cells_of(const TableRow& other) const { return bytes == other.bytes && ends == other.ends; }

  [[nodiscard]] std::vector<std::string> cells() const {
    std::vector<std::string> all;
    all.reserve(size());
    for (std::size_t column = 0; column < size(); ++column) {
      all.emplace_back((*this)[column]);
    }
    return all;
  }
};

/// Rows from libcsv, fed a line at a time so that each knows where it began. A cell is taken as it is, and a quote
/// within it is doubled. From the first row that cannot be read so, the rules are eased one at a time.
class RowReader {
 public:
  RowReader(const DecodedText& text, Dialect dialect)
      : text_(&text), dialect_(dialect), lines_(open_lines()), has_line_(lines_.next_line()) {
    start_parser();
  }
  ~RowReader() { csv_free(&parser_); }
  RowReader(const RowReader&) = delete;
  RowReader& operator=(const RowReader&) = delete;

  /// Moves to the next row that is not blank. There is none at the end, or once `failed`.
  bool next() {
    while (next_or_blank()) {
      if (!row_.is_blank()) {
        return true;
      }
      ++blank_rows_;
    }
    return false;
  }

  bool next_or_blank() {
    if (!has_line_ || failed_) {
      return false;
    }
    parse_row();
    while (failed_ && ease_ != Ease::escaped_quotes) {
      ease_ = ease_ == Ease::none ? Ease::padded_quotes : Ease::escaped_quotes;
      return_to_row();
      parse_row();
    }
    return !failed_;
  }

  /// Like `next`, but does not parse the rows that have no quote.
  bool next_with_quote() {
    while (has_line_ && lines_.remainder().find('"') == std::string_view::npos) {
      has_line_ = lines_.next_line();
    }
    return next();
  }

  /// Moves past the row that begins on `line`.
  void pass_line(Index line) {
    while (lines_.line() <= line && next_or_blank()) {
    }
  }

  [[nodiscard]] const TableRow& row() const { return row_; }
  [[nodiscard]] bool failed() const { return failed_; }
  /// How many blank rows `next` has passed over.
  [[nodiscard]] Index blank_rows() const { return blank_rows_; }
  /// The first line on which a backslash was taken to escape a quote, or 0.
  [[nodiscard]] Index first_escape() const { return first_escape_; }

 private:
  enum class Ease : std::uint8_t { none, padded_quotes, escaped_quotes };

  [[nodiscard]] Scanner open_lines() const { return Scanner(text_->open(), LoneReturns::by_first_line); }

  void start_parser() {
    require(csv_init(&parser_, CSV_STRICT | CSV_STRICT_FINI) == 0, "libcsv cannot start");
    csv_set_delim(&parser_, static_cast<unsigned char>(dialect_.separator));
    csv_set_quote(&parser_, dialect_.has_quotes ? '"' : '\0');
    csv_set_space_func(
        &parser_, ease_ == Ease::none ? +[](unsigned char /*c*/) { return 0; }
                                      : +[](unsigned char c) { return c == ' ' ? 1 : 0; });
    csv_set_blk_size(&parser_, 1U << 20U);
  }

  void return_to_row() {
    csv_free(&parser_);
    start_parser();
    lines_ = open_lines();
    do {
      has_line_ = lines_.next_line();
    } while (has_line_ && lines_.line() < row_.line);
    failed_ = false;
  }

  void parse_row() {
    row_.line = lines_.line();
    row_.continued_at = 0;
    row_.bytes.clear();
    row_.ends.clear();
    is_complete_ = false;
    do {
      feed_line();
    } while (!is_complete_ && !failed_ && has_line_);
    if (first_escape_ > 0) {
      std::ranges::replace(row_.bytes, '\0', '"');
    }
  }

  // No exception may pass through libcsv, which is C.
  static void on_cell(void* data, std::size_t size, void* self) noexcept {
    auto& reader = *static_cast<RowReader*>(self);
    try {
      reader.row_.bytes.append(size > 0 ? static_cast<const char*>(data) : "", size);
      reader.row_.ends.push_back(reader.row_.bytes.size());
    } catch (const std::bad_alloc&) {
      reader.lacks_memory_ = true;
    }
  }
  static void on_row(int /*terminator*/, void* self) { static_cast<RowReader*>(self)->is_complete_ = true; }

  void feed_line() {
    std::string_view line = lines_.remainder();
    const bool is_first = lines_.line() == row_.line;
    // Each of several joined files brings its own byte-order mark.
    line.remove_prefix(is_first && line.starts_with("\xef\xbb\xbf") ? 3 : 0);
    const bool is_blank = line.find_first_not_of(' ') == std::string_view::npos;
    if (is_first && is_blank) {
      is_complete_ = true;
    } else {
      failed_ = !(ease_ == Ease::escaped_quotes ? feed_escaped(line) : feed(line)) || !feed("\n");
    }
    if (!is_first && !is_blank && row_.continued_at == 0) {
      row_.continued_at = lines_.line();
    }
    has_line_ = lines_.next_line();
    if (!has_line_ && !failed_) {
      failed_ = csv_fini(&parser_, on_cell, on_row, this) != 0;
    }
    if (lacks_memory_ || csv_error(&parser_) == CSV_ENOMEM || csv_error(&parser_) == CSV_ETOOBIG) {
      throw std::bad_alloc();
    }
  }

  /// libcsv knows no escapes, so an escaped quote passes through it as a zero byte, which no text has.
  bool feed_escaped(std::string_view line) {
    for (std::size_t at = line.find('\\'); at != std::string_view::npos; at = line.find('\\', at)) {
      if (!line.substr(at).starts_with("\\\"")) {
        at += 2;
        continue;
      }
      first_escape_ = first_escape_ > 0 ? first_escape_ : lines_.line();
      if (!feed(line.substr(0, at)) || !feed({"\0", 1})) {
        return false;
      }
      line.remove_prefix(at + 2);
      at = 0;
    }
    return feed(line);
  }

  bool feed(std::string_view text) {
    return csv_parse(&parser_, text.data(), text.size(), on_cell, on_row, this) == text.size();
  }

  const DecodedText* text_;
  Dialect dialect_;
  csv_parser parser_{};
  Scanner lines_;
  bool has_line_;
  TableRow row_;
  Index blank_rows_ = 0;
  Index first_escape_ = 0;
  Ease ease_ = Ease::none;
  bool is_complete_ = false;
  bool failed_ = false;
  bool lacks_memory_ = false;
};

}  // namespace kedge::detail
