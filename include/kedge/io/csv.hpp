#pragma once

#include <algorithm>
#include <array>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/core/strings/numbers.hpp"
#include "kedge/io/tsv.hpp"

namespace kedge::detail {

/// Writes comma-separated rows, as RFC 4180 has them.
class CsvWriter {
 public:
  CsvWriter(std::ostream& out, const std::vector<std::string>& headings, bool has_byte_order_mark)
      : out_(&out), line_(has_byte_order_mark ? "\xef\xbb\xbf" : "") {
    for (const std::string& heading : headings) {
      text(heading);
    }
    end_row();
  }

  /// A spreadsheet would run a cell such as "=1+1" or "@name", so it gets an apostrophe first. A plain number does not.
  CsvWriter& text(std::string_view cell) {
    const std::size_t first = cell.find_first_not_of(" \t\r\n");
    const bool is_active =
        first != std::string_view::npos && starts_formula(cell.substr(first)) && !is_plain_number(cell.substr(first));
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
  /// Spreadsheets in East Asia take the wide forms of the signs too.
  static bool starts_formula(std::string_view cell) {
    constexpr std::array<std::string_view, 8> signs{
        "=", "+", "-", "@", "\xef\xbc\x9d", "\xef\xbc\x8b", "\xef\xbc\x8d", "\xef\xbc\xa0"};
    return std::ranges::any_of(signs, [&](std::string_view sign) { return cell.starts_with(sign); });
  }

  static bool is_plain_number(std::string_view cell) {
    return cell.find_first_not_of("+-0123456789.eE") == std::string_view::npos &&
           number_in<double>(cell.substr(cell.starts_with('+') ? 1 : 0));
  }

  std::ostream* out_;
  std::string line_;
};

}  // namespace kedge::detail
