#pragma once

#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/core/strings/numbers.hpp"
#include "kedge/core/strings/printable.hpp"
#include "kedge/text/icu_calls.hpp"
#include "kedge/text/table_options.hpp"
#include "kedge/text/tables/rows.hpp"

namespace kedge::detail {

/// A key that is equal for headings that differ only in case, normal form, invisible characters or padding.
inline icu::UnicodeString heading_key(std::string_view heading) {
  icu::UnicodeString key;
  const auto fold = [&](UErrorCode& status) {
    if (const icu::Normalizer2* folding = icu::Normalizer2::getNFKCCasefoldInstance(status); folding != nullptr) {
      const auto text = icu::UnicodeString::fromUTF8({heading.data(), static_cast<std::int32_t>(heading.size())});
      key = folding->normalize(text, status);
      // Turkish pairs its two i's with other capitals than Unicode does.
      key.findAndReplace(u"i\u0307", u"i").findAndReplace(u"\u0131", u"i").trim();
    }
  };
  require_icu(call_icu(heading.size(), fold), "fold a heading");
  return key;
}

/// The columns with this name: spelled exactly if any is, and otherwise with the same key.
inline std::vector<std::size_t> columns_named(const TableRow& header, const std::string& name) {
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; i < header.size(); ++i) {
    if (header[i] == name) {
      columns.push_back(i);
    }
  }
  if (columns.empty()) {
    const icu::UnicodeString key = heading_key(name);
    for (std::size_t i = 0; i < header.size(); ++i) {
      // The search for the header meets whole documents, which are not worth folding.
      if (header[i].size() <= 4 * name.size() + 1024 && heading_key(header[i]).compare(key) == 0) {
        columns.push_back(i);
      }
    }
  }
  return columns;
}

inline std::string list_cells(const TableRow& row) {
  const std::vector<std::string> cells = row.cells();
  return excerpts(std::span(cells).first(std::min<std::size_t>(cells.size(), 30)));
}

/// `name` as a number from 1, or else 0.
inline std::size_t column_number(std::string_view name) { return number_in<std::size_t>(name).value_or(0); }

inline std::size_t column_by_heading(const TableRow& header, const std::string& file, const std::string& name) {
  const std::vector<std::size_t> columns = columns_named(header, name);
  if (columns.empty()) {
    throw ColumnError(
        concat("there is no column ", excerpt(name), " in ", file, "; its header is ", list_cells(header)));
  }
  require(columns.size() == 1, file, ':', header.line, ": ", columns.size(), " columns are named ", excerpt(name));
  return columns.front();
}

inline std::size_t column_by_number(const TableRow& first, const std::string& file, const std::string& name) {
  const std::size_t number = column_number(name);
  if (number == 0 || number > first.size()) {
    throw ColumnError(concat("there is no column ", excerpt(name), " in ", file,
                             "; without a header, its columns are numbers from 1 to ", first.size(),
                             ", and its first row is ", list_cells(first)));
  }
  return number - 1;
}

}  // namespace kedge::detail
