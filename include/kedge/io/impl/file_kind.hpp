#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>
#include <vector>

#include "kedge/core/strings/numbers.hpp"
#include "kedge/io/model_header.hpp"

namespace kedge {
namespace detail {

inline bool has_only_numbers(std::string_view line) {
  return line.find_first_not_of("0123456789.:e+- \t") == std::string_view::npos;
}

inline bool is_line_of_counts(std::string_view line) {
  const bool is_vowpal_wabbit = line.substr(std::min(line.find(' '), line.size())).starts_with(" |");
  return has_only_numbers(line) || is_vowpal_wabbit;
}

inline bool is_row_of_matrix(std::string_view line) {
  const std::size_t tab = line.find('\t');
  return has_only_numbers(line.substr(tab == std::string_view::npos ? 0 : tab));
}

/// Whether the first few lines all pass.
inline bool starts_with_lines(std::string_view text, bool (*is_such)(std::string_view)) {
  for (int line = 0; line < 20 && !text.empty(); ++line) {
    const std::size_t end = std::min(text.find('\n'), text.size() - 1);
    if (!is_such(text.substr(0, end + (text[end] == '\n' ? 0 : 1)))) {
      return false;
    }
    text.remove_prefix(end + 1);
  }
  return true;
}

/// The cells of the next row of a CSV table, without their quotes.
inline std::vector<std::string> take_row(std::string_view& text) {
  std::vector<std::string> cells(1);
  bool is_quoted = false;
  for (; !text.empty() && (is_quoted || text.front() != '\n'); text.remove_prefix(1)) {
    if (text.front() == '"') {
      is_quoted = !is_quoted;
    } else if (text.front() == ',' && !is_quoted) {
      cells.emplace_back();
    } else if (text.front() != '\r') {
      cells.back() += text.front();
    }
  }
  text.remove_prefix(text.empty() ? 0 : 1);
  return cells;
}

/// Nothing but shares may follow `topic` and `tokens`, since a column that someone added is their work.
inline bool is_table_of_shares(std::string_view text) {
  const std::vector<std::string> headings = take_row(text);
  const std::vector<std::string> cells = take_row(text);
  const auto marks = std::ranges::adjacent_find(
      headings, [](const std::string& left, const std::string& right) { return left == "topic" && right == "tokens"; });
  if (marks == headings.end() || cells.size() != headings.size()) {
    return false;
  }
  double sum = 0;
  for (const std::string& cell : std::span(cells).last(to_size(headings.end() - marks - 2))) {
    sum += number_in<double>(cell).value_or(2);
  }
  return std::abs(sum - 1) < 1e-3;
}

}  // namespace detail

KEDGE_FUNC bool is_of_kind(const Source& source, FileKind kind) {
  // A first row may hold a whole book.
  const std::string bytes = detail::read_bytes(
      source,
      std::uint64_t{1} << (kind == FileKind::document_topics || kind == FileKind::document_json_lines ? 26U : 20U));
  const std::string_view start = std::string_view(bytes).substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0);
  const std::string_view header = start.substr(0, start.find_first_of("\r\n"));
  const auto holds = [&](std::string_view part) { return start.find(part) != std::string_view::npos; };
  switch (kind) {
    case FileKind::model:
      return start.starts_with(detail::model_magic);
    case FileKind::report:
      return start.starts_with("<!DOCTYPE html>") && holds(R"(<script id="data" type="application/json">{"title":)");
    case FileKind::npy:
      return start.starts_with("\x93NUMPY");
    case FileKind::tsv:
      return start.starts_with("document\t") || start.starts_with("word\t")
                 ? detail::starts_with_lines(start.substr(start.find('\n') + 1), detail::is_row_of_matrix)
                 : detail::starts_with_lines(start, detail::has_only_numbers);
    case FileKind::ldavis:
      return start.starts_with(R"({"topic_term_dists":)");
    case FileKind::document_topics:
      return detail::is_table_of_shares(start);
    case FileKind::topic_sheet:
      return header == "topic,name,share,words,frex_words" ||
             header == "topic,name,share,words,frex_words,example_document,example";
    case FileKind::effects:
      return header.starts_with("topic,name,words,level,") &&
             std::ranges::any_of(
                 std::array{",difference_high", ",main_documents", ",observed_share", ",within", ",level_words"},
                 [&](const char* last) { return header.ends_with(last); });
    case FileKind::document_json_lines:
      return start.starts_with("{\"") && holds(R"(,"topic":)") && holds(R"(,"tokens":)");
    default:
      return start.starts_with("%%MatrixMarket") || start.starts_with("# Column indices") ||
             detail::starts_with_lines(start, detail::is_line_of_counts);
  }
}

}  // namespace kedge
