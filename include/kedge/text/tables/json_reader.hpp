#pragma once

#include <algorithm>
#include <charconv>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/io/scanner.hpp"
#include "kedge/text/tables/json_fields.hpp"

namespace kedge::detail {

/// The UTF-16 unit of a \uXXXX at the start of `text`, or else 0.
inline unsigned escaped_unit(std::string_view text) {
  unsigned unit = 0;
  const bool is_escape = text.size() >= 6 && text.starts_with("\\u") &&
                         std::from_chars(text.data() + 2, text.data() + 6, unit, 16).ptr == text.data() + 6;
  return is_escape ? unit : 0;
}

/// What Python writes and JSON parsers refuse: half a surrogate pair, where a text was cut, and NaN or Infinity. The
/// one becomes U+FFFD and the others null.
inline std::string mended_json(std::string_view line) {
  const auto half = [](std::string_view text) { return escaped_unit(text) & 0xfc00U; };
  std::string mended;
  for (bool is_in_string = false; !line.empty();) {
    std::size_t size = line.front() == '\\' ? 2 : 1;
    std::string_view replacement;
    if (half(line) == 0xd800 && half(line.substr(6)) == 0xdc00) {
      size = 12;
    } else if (half(line) == 0xd800 || half(line) == 0xdc00) {
      size = 6;
      replacement = "\\ufffd";
    } else if (!is_in_string &&
               (line.starts_with("NaN") || line.starts_with("Infinity") || line.starts_with("-Infinity"))) {
      size = line.find_first_of("Ny", 1) + 1;
      replacement = "null";
    }
    is_in_string = is_in_string != (line.front() == '"');
    mended += replacement.empty() ? line.substr(0, size) : replacement;
    line.remove_prefix(std::min(size, line.size()));
  }
  return mended;
}

/// The objects of JSON Lines, one after another, each with the fields that were asked for.
class JsonLinesReader {
 public:
  JsonLinesReader(Source utf8, const std::vector<std::string>& paths, Index skip_rows)
      : lines_(std::move(utf8)), fields_(paths) {
    while (lines_.line() < skip_rows && lines_.next_line()) {
    }
  }

  bool next() {
    if (!lines_.next_filled_line()) {
      return false;
    }
    std::string_view line = lines_.rest();
    // Each of several joined files brings its own byte-order mark.
    line.remove_prefix(line.starts_with("\xef\xbb\xbf") ? 3 : 0);
    if (objects_ == 0 && line.starts_with('[')) {
      fail("this is a JSON array, not JSON Lines; write one object a line, as jq -c '.[]' does");
    }
    if (!line.starts_with('{')) {
      fail("expected a JSON object, got ", excerpt(line));
    }

    if (!fields_.read(line)) {
      read_mended(line);
    }
    ++objects_;
    return true;
  }

  [[nodiscard]] const JsonFields& fields() const { return fields_; }
  [[nodiscard]] Index line() const { return lines_.line(); }
  [[nodiscard]] Index objects() const { return objects_; }
  [[nodiscard]] Index mended_lines() const { return mended_lines_; }

  template <class... Parts>
  [[noreturn]] void fail(const Parts&... parts) const {
    lines_.fail(parts...);
  }

 private:
  void read_mended(std::string_view line) {
    const std::string mended = mended_json(line);
    if (fields_.read(mended)) {
      ++mended_lines_;
      return;
    }
    if (fields_.fault_position() <= mended.size()) {
      fail("this is not JSON, near byte ", fields_.fault_position(), ": ", fields_.fault());
    }
    if (line == "{" || (objects_ == 0 && std::string_view("{[,").find(line.back()) != std::string_view::npos)) {
      fail("the object goes on past its line, as in pretty-printed JSON; write one object a line, as jq -c does");
    }
    fail("the line ends before its JSON object does; it was cut, or a line break in it is not written as \\n");
  }

  Scanner lines_;

  JsonFields fields_;
  Index objects_ = 0;
  Index mended_lines_ = 0;
};

}  // namespace kedge::detail
