#include "table.hpp"

#include <csv.h>

#include <algorithm>
#include <cctype>
#include <optional>

#include "kedge/text/decode.hpp"

namespace kedge::cli {
namespace {

struct TableRow {
  Index line = 1;
  std::vector<std::string> cells;
  /// The first later line with any text that a quoted cell runs into, or 0.
  Index continued_at = 0;
};

/// Rows from libcsv, fed a line at a time so that each knows where it began.
class RowReader {
 public:
  RowReader(detail::DecodedText& text, char separator, bool has_quotes)
      : lines_(text.open(), detail::LoneReturns::by_first_line), has_line_(lines_.next_line()) {
    detail::require(csv_init(&parser_, CSV_STRICT | CSV_STRICT_FINI) == 0, "libcsv cannot start");
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
    csv_set_quote(&parser_, has_quotes ? '"' : '\0');
    csv_set_space_func(&parser_, [](unsigned char c) { return c == ' ' ? 1 : 0; });
    csv_set_blk_size(&parser_, 1U << 20U);
  }
  ~RowReader() { csv_free(&parser_); }
  RowReader(const RowReader&) = delete;
  RowReader& operator=(const RowReader&) = delete;

  /// The next row that is not blank. There is none at the end, or once `failed`.
  std::optional<TableRow> next() {
    while (has_line_ && !failed_) {
      row_ = {.line = lines_.line(), .cells = {}};
      is_complete_ = false;
      do {
        feed_line();
      } while (!is_complete_ && !failed_ && has_line_);
      // A lone "" is how an empty cell is written in a table of one column.
      const bool is_filled = row_.cells.size() == 1 ||
                             std::ranges::any_of(row_.cells, [](const std::string& cell) { return !cell.empty(); });
      if (!failed_ && is_filled) {
        return std::move(row_);
      }
      ++blank_rows_;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool failed() const { return failed_; }
  [[nodiscard]] Index row_line() const { return row_.line; }
  [[nodiscard]] Index blank_rows() const { return blank_rows_; }

 private:
  // No exception may pass through libcsv, which is C.
  static void on_cell(void* data, std::size_t size, void* self) noexcept {
    auto& reader = *static_cast<RowReader*>(self);
    try {
      reader.row_.cells.emplace_back(size > 0 ? static_cast<const char*>(data) : "", size);
    } catch (const std::bad_alloc&) {
      reader.lacks_memory_ = true;
    }
  }
  static void on_row(int /*terminator*/, void* self) { static_cast<RowReader*>(self)->is_complete_ = true; }

  void feed_line() {
    const std::string_view line = lines_.remainder();
    const bool is_blank = line.find_first_not_of(' ') == std::string_view::npos;
    if (lines_.line() == row_.line && is_blank) {
      is_complete_ = true;
    } else {
      failed_ = !feed(line) || !feed("\n");
    }
    if (lines_.line() > row_.line && !is_blank && row_.continued_at == 0) {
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

  bool feed(std::string_view text) {
    return csv_parse(&parser_, text.data(), text.size(), on_cell, on_row, this) == text.size();
  }

  csv_parser parser_{};
  detail::Scanner lines_;
  bool has_line_;
  TableRow row_;
  Index blank_rows_ = 0;
  bool is_complete_ = false;
  bool failed_ = false;
  bool lacks_memory_ = false;
};

std::string header_key(std::string name) {
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  const std::size_t first = std::min(name.find_first_not_of(" \t"), name.size());
  return name.substr(first, name.find_last_not_of(" \t") + 1 - first);
}

std::string list_cells(const TableRow& row) {
  return detail::excerpts(std::span(row.cells).first(std::min<std::size_t>(row.cells.size(), 30)));
}

/// The columns with this name: spelled exactly if any is, and otherwise but for case and padding.
std::vector<std::size_t> columns_named(const TableRow& header, const std::string& name) {
  const bool has_exact = std::ranges::count(header.cells, name) > 0;
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; i < header.cells.size(); ++i) {
    if (has_exact ? header.cells[i] == name : header_key(header.cells[i]) == header_key(name)) {
      columns.push_back(i);
    }
  }
  return columns;
}

struct Layout {
  char separator = ',';
  bool has_quotes = true;
  TableRow header;
};

/// Spreadsheets quote the cells of a TSV file, while most other programs leave quotes as they are.
bool uses_quotes(detail::DecodedText& text, char separator, const std::string& flag) {
  if (!flag.empty() || separator != '\t') {
    return flag != "off";
  }
  RowReader reader(text, separator, true);
  while (reader.next()) {
  }
  return !reader.failed();
}

/// The first row that has the first text column, under the separator that makes it widest. If there is none, the
/// error lists the file's first row.
Layout find_header(detail::DecodedText& text, const std::string& file, const TableArguments& columns) {
  constexpr Index last_header_line = 20;
  const std::string column = columns.text.empty() ? "" : columns.text.front();
  const auto rank = [](const TableRow& row) { return std::pair(row.line, -std::ssize(row.cells)); };
  Layout best;
  TableRow widest;
  for (const char separator : std::string_view(file.find(".tsv") == std::string::npos ? ",;\t|" : "\t,;|")) {
    const bool has_quotes = uses_quotes(text, separator, columns.quotes);
    RowReader reader(text, separator, has_quotes);
    auto row = reader.next();
    if (row && row->cells.size() > widest.cells.size()) {
      widest = *row;
    }
    while (row && row->line < last_header_line && columns_named(*row, column).empty()) {
      row = reader.next();
    }
    if (row && !column.empty() && !columns_named(*row, column).empty() &&
        (best.header.cells.empty() || rank(*row) < rank(best.header))) {
      best = {separator, has_quotes, *row};
    }
  }
  detail::require(!widest.cells.empty(), file, " has no header row");
  if (best.header.cells.empty()) {
    throw UsageError(detail::concat(
        column.empty() ? "give --text-column for " : "there is no column " + detail::excerpt(column) + " in ", file,
        "; its first row is ", list_cells(widest)));
  }
  return best;
}

std::size_t column_of(const TableRow& header, const std::string& file, const std::string& name) {
  const std::vector<std::size_t> columns = columns_named(header, name);
  if (columns.empty()) {
    throw UsageError(detail::concat("there is no column ", detail::excerpt(name), " in ", file, "; its header is ",
                                    list_cells(header)));
  }
  detail::require(columns.size() == 1, file, ':', header.line, ": ", columns.size(), " columns are named ",
                  detail::excerpt(name));
  return columns.front();
}

/// A shifted or cut row would put the wrong text in a document, so each must be as wide as the header. Empty cells at
/// the end do not count.
void check_width(const TableRow& row, const TableRow& header, const std::string& file) {
  const auto filled = [](const TableRow& of) {
    std::size_t size = of.cells.size();
    while (size > 0 && of.cells[size - 1].empty()) {
      --size;
    }
    return size;
  };
  detail::require(filled(row) <= header.cells.size() && row.cells.size() >= filled(header), file, ':', row.line,
                  ": the row has ", row.cells.size(), " cells, but the header has ", header.cells.size(),
                  "; a cell that holds the separator must be in quotes");
}

/// Quotes that join lines are in doubt if each of those lines is a whole row by itself.
void check_quotes_are_clear(detail::DecodedText& text, const Layout& layout, const std::string& file) {
  RowReader lines(text, layout.separator, false);
  for (auto row = lines.next(); row; row = lines.next()) {
    if (row->line > layout.header.line && row->cells.size() != layout.header.cells.size()) {
      return;
    }
  }
  RowReader rows(text, layout.separator, true);
  for (auto row = rows.next(); row; row = rows.next()) {
    detail::require(row->continued_at == 0, file, ':', row->continued_at,
                    ": this line is either a row or part of a quoted cell above it; give --quotes on or off");
  }
}

}  // namespace

template <Place Where>
CorpusIn<float, Where> read_table(const Source& source, const TableArguments& columns, const TextOptions& options,
                                  std::ostream& log, const Where& place) {
  const std::string file = source.name();
  detail::DecodedText text(source, options.encoding, place);
  const Layout layout = find_header(text, file, columns);
  const TableRow& header = layout.header;
  if (header.line > 1) {
    log << "note: the header was found on line " << header.line << '\n';
  }
  if (layout.separator == '\t' && layout.has_quotes && columns.quotes.empty()) {
    check_quotes_are_clear(text, layout, file);
  }
  std::vector<std::size_t> text_columns;
  text_columns.reserve(columns.text.size());
  for (const std::string& name : columns.text) {
    text_columns.push_back(column_of(header, file, name));
  }
  const std::size_t name_column = columns.name.empty() ? 0 : column_of(header, file, columns.name);
  const std::size_t label_column = columns.label.empty() ? 0 : column_of(header, file, columns.label);

  RowReader reader(text, layout.separator, layout.has_quotes);
  for (auto row = reader.next(); row && row->line < header.line;) {
    row = reader.next();
  }
  const Index blank_above = reader.blank_rows();
  Index repeated_headers = 0;
  Index passed_over = 0;  // between the header and the last document
  TextCollector collector(options, place);
  for (auto row = reader.next(); row; row = reader.next()) {
    // Joined exports repeat the header.
    if (header.cells.size() > 1 && row->cells == header.cells) {
      ++repeated_headers;
      continue;
    }
    passed_over = reader.blank_rows() - blank_above + repeated_headers;
    check_width(*row, header, file);
    std::string document;
    for (const std::size_t column : text_columns) {
      document.append(row->cells[column]).push_back('\n');
    }
    collector.add(document, columns.name.empty() ? "" : row->cells[name_column],
                  columns.label.empty() ? "" : row->cells[label_column]);
  }
  detail::require(!reader.failed(), file, ':', reader.row_line(),
                  ": the row has a quote that is never closed, or one inside a cell that is not doubled; see --quotes");
  if (passed_over > 0 && columns.name.empty()) {
    log << "note: empty rows or repeated headers passed over: " << passed_over
        << "; documents are numbered without them, so give --name-column to join results to the table\n";
  }
  return std::move(collector).finish();
}

template Corpus<> read_table(const Source&, const TableArguments&, const TextOptions&, std::ostream&, const InMemory&);
template DiskCorpus<> read_table(const Source&, const TableArguments&, const TextOptions&, std::ostream&,
                                 const OnDisk&);

}  // namespace kedge::cli
