#pragma once

// Any file can be read as lines of prose, so one in another format would give a model of its tags and numbers.

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/core/error.hpp"
#include "kedge/core/strings/blanks.hpp"
#include "kedge/text/message_formats.hpp"

namespace kedge::detail {

inline constexpr std::string_view prose_advice = ". If it is prose, set `is_prose`";

/// Keeps a file's first lines, and tells what they look like if not prose.
class ProseCheck {
 public:
  /// `line` is not blank, and has no blanks around it. Returns whether more lines are wanted.
  bool add(std::string_view line) {
    // A long line is cut at a blank, so that its last field is whole.
    lines_.emplace_back(line.substr(0, line.size() > most_bytes ? line.rfind(' ', most_bytes) + 1 : line.size()));
    bytes_ += std::min(line.size(), most_bytes);
    return lines_.size() < most_lines && bytes_ < most_bytes;
  }

  void require_prose(const std::string& file) const {
    const std::string_view look = looks_like();
    require(look.empty(), file, " looks like ", look, prose_advice);
  }

  /// For a file that is one document, and so may have any other shape.
  static std::string_view message_format_of(std::string_view text) {
    ProseCheck check;
    for (bool wants_more = true; wants_more && text.find_first_not_of(" \t\r\n") != none;) {
      text.remove_prefix(text.find_first_not_of(" \t\r\n"));
      const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
      wants_more = check.add(line.substr(0, line.find_last_not_of(" \t") + 1));
      text.remove_prefix(line.size());
    }
    if (check.lines_.empty()) {
      return "";
    }
    return check.is_json() || is_json_object(check.lines_.front()) ? json_advice : message_format(check.lines_);
  }

 private:
  using Fields = std::vector<std::string>;

  static constexpr std::size_t most_lines = 100;
  static constexpr std::size_t most_bytes = std::size_t{1} << 18U;
  static constexpr std::size_t none = std::string_view::npos;
  static constexpr std::string_view digits = "0123456789";
  static constexpr std::string_view json_advice = "JSON; write one object a line, and use `read_json_lines()`";

  [[nodiscard]] bool is_json() const {
    return lines_.front() == "[" || lines_.front() == "{" || lines_.front().starts_with("[{\"");
  }

  [[nodiscard]] std::string_view looks_like() const {
    if (lines_.empty()) {
      return "";
    }
    if (most_are(is_json_object)) {
      return "JSON Lines; use `read_json_lines()`";
    }
    if (is_json()) {
      return json_advice;
    }
    if (const std::string_view messages = message_format(lines_); !messages.empty()) {
      return messages;
    }
    if (is_tagged()) {
      return "a tagged export, such as Web of Science, RIS, MEDLINE or BibTeX; export it as a table instead";
    }
    if (const std::string_view counts = format_of_counts(); !counts.empty()) {
      return counts;
    }
    if (most_are(is_vowpal_wabbit)) {
      return "Vowpal Wabbit's format; use `read_vowpal_wabbit()`";
    }
    if (std::ranges::any_of(std::string_view("\t,;|"), [&](char separator) { return is_table(separator); })) {
      return is_mallet() ? "a table or MALLET's lines; use `read_table()` or `read_mallet()`"
                         : "a table; use `read_table()`";
    }
    return is_mallet() ? "MALLET's lines; use `read_mallet()`" : "";
  }

  [[nodiscard]] std::string_view format_of_counts() const {
    if (lines_.front().starts_with("%%MatrixMarket")) {
      return "counts in Matrix Market's format; use `read_matrix_market()`";
    }
    if (lines_.size() > 3 && most_are(is_uci) && split_at_blanks(lines_.back()).size() == 3) {
      return "counts in UCI's format; use `read_uci()`";
    }
    if (most_are(is_ldac) && std::ranges::any_of(lines_, is_svmlight)) {
      return "counts in LDA-C's format; use `read_ldac()`";
    }
    return most_are(is_svmlight) ? "counts in SVMlight's format; use `read_svmlight()`" : "";
  }

  /// Four fifths leave room for a title or a damaged line.
  static bool is_most(std::size_t part, std::size_t whole) { return 5 * part >= 4 * whole; }

  [[nodiscard]] bool most_are(bool (*is_such)(std::string_view)) const {
    return is_most(static_cast<std::size_t>(std::ranges::count_if(lines_, is_such)), lines_.size());
  }

  static bool is_number(std::string_view field) {
    return field.find_first_of(digits) != none && field.find_first_not_of("0123456789.+-e") == none;
  }

  static bool has_count(std::string_view field) {
    const std::size_t colon = field.rfind(':');
    return colon != none && colon > 0 && is_number(field.substr(colon + 1));
  }

  static bool is_id_and_count(std::string_view field) {
    return has_count(field) && (field.starts_with("qid:") || is_number(field.substr(0, field.rfind(':'))));
  }

  static bool is_json_object(std::string_view line) {
    const std::size_t next = line.find_first_not_of(blanks, 1);
    return line.starts_with('{') && next != none && line[next] == '"' && line.find(':') != none;
  }

  static bool is_uci(std::string_view line) {
    const Fields fields = split_at_blanks(line);
    return fields.size() <= 3 && std::ranges::all_of(fields, is_number);
  }

  static bool is_svmlight(std::string_view line) {
    const Fields fields = split_at_blanks(line.substr(0, line.find('#')));
    return fields.size() > 1 && std::all_of(fields.begin() + 1, fields.end(), is_id_and_count);
  }

  static bool is_ldac(std::string_view line) {
    const Fields fields = split_at_blanks(line);
    return line == "0" || (is_svmlight(line) && fields.front() == std::to_string(fields.size() - 1));
  }

  /// A headline may have a bar too, but with a blank after it and words before it.
  static bool is_vowpal_wabbit(std::string_view line) {
    const Fields fields = split_at_blanks(line);
    const auto counts = static_cast<std::size_t>(std::ranges::count_if(fields, has_count));
    const auto bar = std::ranges::find_if(fields, [](const std::string& field) { return field.starts_with('|'); });
    if (bar == fields.end() || bar - fields.begin() > 3 || line.ends_with('|')) {
      return counts > 1 && 2 * counts >= fields.size() && !std::ranges::any_of(fields, is_id_and_count);
    }
    const bool follows_id = bar - fields.begin() == 1 && fields.front().find_first_of(digits) != none;
    return bar->size() > 1 || bar == fields.begin() || follows_id || has_count(fields.back());
  }

  [[nodiscard]] bool is_tagged() const {
    constexpr std::array known{"FN", "VR", "PT", "TY", "PMID-", "AU", "A1", "TI", "T1",
                               "AB", "PY", "ER", "%0", "%A",    "%T", "%D", "%X"};
    std::set<std::string> tags;
    bool has_entry = false;
    for (const std::string& line : lines_) {
      const std::string first = line.substr(0, line.find_first_of(blanks));
      if (std::ranges::count(known, first) > 0) {
        tags.insert(first);
      }
      // BibTeX has "@article{key," and then "title = {...}".
      has_entry = has_entry || (first.starts_with('@') && line.find('{') <= first.size() + 1);
      if (has_entry && (line.find("= {") != none || line.find("={") != none || line.find("= \"") != none)) {
        return true;
      }
    }
    return tags.size() >= 3;
  }

  /// A row so far, which may take several lines.
  struct Row {
    std::size_t separators = 0;
    /// Whether a separator has no blank after it, as one in prose has unless it is within a number.
    bool is_tight = false;
    bool is_in_quotes = false;

    void add(std::string_view line, char separator) {
      const auto is_digit = [&](std::size_t at) { return at < line.size() && digits.find(line[at]) != none; };
      for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '"') {
          is_in_quotes = !is_in_quotes && (i == 0 || line[i - 1] == separator || line[i - 1] == '"');
        } else if (line[i] == separator && !is_in_quotes) {
          ++separators;
          const bool ends_clause = i + 1 == line.size() || line[i + 1] == ' ';
          const bool is_in_number = separator == ',' && is_digit(i - 1) && is_digit(i + 1);
          is_tight = is_tight || separator == '\t' || (!ends_clause && !is_in_number);
        }
      }
    }
  };

  [[nodiscard]] bool is_table(char separator) const {
    std::map<std::size_t, std::size_t> by_width;
    std::size_t rows = 0;
    std::size_t alike = 0;
    Row row;
    for (const std::string& line : lines_) {
      const std::size_t mark = line.find_first_not_of(digits);
      const bool is_item =
          mark > 0 && mark != none && (line.compare(mark, 2, ".\t") == 0 || line.compare(mark, 2, ")\t") == 0);
      row.add(std::string_view(line).substr(is_item ? mark + 2 : 0), separator);
      if (!row.is_in_quotes) {
        ++rows;
        // Empty cells at the ends of a line with tabs went with its blanks, so its width says little.
        alike = std::max(alike, row.is_tight ? ++by_width[separator == '\t' ? 0 : row.separators] : 0);
        row = {};
      }
    }
    // Two lines of prose agree by chance too often.
    return alike >= 3 && is_most(alike, rows);
  }

  /// Each line has a name of its own, and then one of a few labels.
  [[nodiscard]] bool is_mallet() const {
    std::set<std::string> names;
    std::set<std::string> stems;
    std::set<std::string> labels;
    for (const std::string& line : lines_) {
      const Fields fields = split_at_blanks(line);
      if (fields.size() < 2 || !is_name(fields[0]) || !names.insert(fields[0]).second) {
        return false;
      }
      stems.insert(fields[0].substr(0, fields[0].find_first_of(digits)));
      labels.insert(fields[1]);
    }
    const bool are_numbered = stems.size() == 1 && !stems.begin()->empty();
    return lines_.size() > 1 && (2 * labels.size() <= lines_.size() || (are_numbered && lines_.size() < 10));
  }

  /// Not a handle, a hashtag, a time, or the number of a verse or of a list's item.
  static bool is_name(std::string_view field) {
    return field.find_first_of("0123456789/_") != none && std::string_view("@#([").find(field.front()) == none &&
           std::string_view(".):").find(field.back()) == none && !is_id_and_count(field);
  }

  std::vector<std::string> lines_;
  std::size_t bytes_ = 0;
};

}  // namespace kedge::detail
