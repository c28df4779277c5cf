#pragma once

#include <algorithm>
#include <ostream>
#include <string>
#include <string_view>

#include "kedge/core/numbers.hpp"
#include "kedge/io/tsv.hpp"

namespace kedge::detail {

/// Writes comma-separated rows, as RFC 4180 has them.
class CsvWriter {
 public:
  explicit CsvWriter(std::ostream& out) : out_(&out) {}

  /// A spreadsheet would run a cell such as "=1+1" or "@name", so it gets an apostrophe first. A plain number does not.
  CsvWriter& text(std::string_view cell) {
    const std::size_t first = cell.find_first_not_of(" \t\r\n");
    const bool is_active = first != std::string_view::npos &&
                           std::string_view("=+-@").find(cell[first]) != std::string_view::npos &&
                           !is_plain_number(cell.substr(first));
    const bool needs_quotes = cell.find_first_of(",;\t\"\r\n") != std::string_view::npos;
    line_.append(needs_quotes ? "\"" : "").append(is_active ? "'" : "");
    for (const char c : cell) {
      line_.append(c == '"' ? 2 : 1, c);
    }
    line_.append(needs_quotes ? "\"," : ",");
    return *this;
  }

  template <class Number>
  CsvWriter& number(Number value) {
    append_number(line_, value);
    line_ += ',';
    return *this;
  }

  void end_row() {
    line_.back() = '\n';
    *out_ << line_;
    line_.clear();
  }

 private:
  static bool is_plain_number(std::string_view cell) {
    return cell.find_first_not_of("+-0123456789.eE") == std::string_view::npos &&
           number_in<double>(cell.substr(cell.starts_with('+') ? 1 : 0));
  }

  std::ostream* out_;
  std::string line_;
};

}  // namespace kedge::detail
