#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/core/strings/numbers.hpp"
#include "kedge/core/strings/printable.hpp"
#include "kedge/corpus/counts.hpp"
#include "kedge/io/source.hpp"

namespace kedge::detail {

/// Whether a carriage return with no line feed after it ends a line, or is a blank.
enum class LoneReturns : std::uint8_t {
  /// They end lines in a file that has no line feeds.
  by_file,
  /// They end lines if one ends the first: a table's quoted cells may hold line feeds all the same.
  by_first_line
};

/// Lines, blank-separated fields and numbers, for every text format. It takes LF, CRLF and CR, a UTF-8 byte-order
/// mark and a missing final newline, ignores the locale, and puts the file and line in its errors.
class Scanner {
 public:
  static constexpr std::size_t longest_line = std::size_t{1} << 28U;

  explicit Scanner(Source source, LoneReturns returns = LoneReturns::by_file)
      : source_(std::move(source)), name_(source_.name()), buffer_(1U << 18U), returns_(returns) {
    ends_at_returns_ = returns_end_lines();
  }

  /// Moves to the next line, or returns false at the end.
  bool next_line() {
    std::size_t end = find_line_end(begin_);
    // One byte past the line's end must be in the buffer too, to tell CRLF from CR.
    while (end + 1 >= filled_ && !at_end_) {
      const std::size_t searched = end - begin_;
      refill();
      end = find_line_end(searched);
    }
    if (begin_ == filled_) {
      rest_ = {};
      return false;
    }
    ++line_;
    take_line(end);
    if (line_ == 1 && rest_.starts_with("\xef\xbb\xbf")) {
      rest_.remove_prefix(3);
    }
    return true;
  }

  /// Moves to the next line that is not blank and does not start with one of `comment_marks`.
  bool next_filled_line(std::string_view comment_marks = {}) {
    while (next_line()) {
      if (has_field() && comment_marks.find(rest_.front()) == std::string_view::npos) {
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] Index line() const { return line_; }
  [[nodiscard]] const std::string& name() const { return name_; }

  bool has_field() {
    while (!rest_.empty() && is_blank(rest_.front())) {
      rest_.remove_prefix(1);
    }
    return !rest_.empty();
  }

  /// The rest of the line, without the blanks around it.
  std::string_view rest() {
    has_field();
    while (!rest_.empty() && is_blank(rest_.back())) {
      rest_.remove_suffix(1);
    }
    return std::exchange(rest_, {});
  }

  /// The rest of the line, which is left to be read.
  [[nodiscard]] std::string_view remainder() const { return rest_; }

  /// The next field, which is left to be read. Empty at the end of the line.
  std::string_view peek() {
    std::size_t size = has_field() ? 1 : 0;
    while (size < rest_.size() && !is_blank(rest_[size])) {
      ++size;
    }
    return rest_.substr(0, size);
  }

  /// Ends the line `size` bytes after what has been read.
  void cut(std::size_t size) { rest_ = rest_.substr(0, size); }

  std::string_view field(std::string_view what) {
    const std::string_view text = peek();
    if (text.empty()) {
      fail("expected ", what, ", but the line ends");
    }
    rest_.remove_prefix(text.size());
    return text;
  }

  /// A field "key:count".
  std::pair<std::string_view, double> pair(std::string_view what) {
    const std::string_view text = field(what);
    const std::size_t colon = text.find(':');
    if (colon == 0 || colon >= text.size() - 1 || colon != text.rfind(':')) {
      fail("expected ", what, ", got ", excerpt(text));
    }
    return {text.substr(0, colon), to_count(text.substr(colon + 1))};
  }

  Index integer(std::string_view what, Index least, Index most) { return to_integer(field(what), what, least, most); }
  double count() { return to_count(field("a count")); }

  /// Programs that hold ids as floating point write 12 as 12.0 or 1.2e1, so those pass too.
  [[nodiscard]] Index to_integer(std::string_view text, std::string_view what, Index least, Index most) const {
    const double value = to_number(text, what);
    const bool in_range = value >= static_cast<double>(least) && value <= static_cast<double>(most);
    if (!in_range || value != static_cast<double>(static_cast<Index>(value))) {
      fail(what, " must be a whole number from ", least, " to ", most, ", got ", excerpt(text));
    }
    return static_cast<Index>(value);
  }

  [[nodiscard]] double to_count(std::string_view text) const {
    const double value = to_number(text, "a count");
    if (!is_valid_count(value)) {
      fail(count_rule, ", got ", excerpt(text));
    }
    return value;
  }

  [[nodiscard]] double to_number(std::string_view text, std::string_view what) const {
    // Nearly every number is a few digits, for which this loop is several times faster than from_chars.
    Index digits = 0;
    std::size_t i = 0;
    for (; i < text.size() && i < 15 && text[i] >= '0' && text[i] <= '9'; ++i) {
      digits = 10 * digits + (text[i] - '0');
    }
    if (i > 0 && i == text.size()) {
      return static_cast<double>(digits);
    }
    if (const auto value = number_in<double>(text.substr(text.starts_with('+') ? 1 : 0))) {
      return *value;
    }
    fail("expected ", what, ", got ", excerpt(text));
  }

  void expect_line_end(std::string_view after) {
    if (has_field()) {
      fail("expected nothing after ", after, ", got ", excerpt(rest_));
    }
  }

  template <class... Parts>
  [[noreturn]] void fail(const Parts&... parts) const {
    detail::fail(name_, ':', std::max<Index>(line_, 1), ": ", parts...);
  }

 private:
  static bool is_blank(char c) { return c == ' ' || c == '\t'; }

  [[nodiscard]] std::string_view held() const { return {buffer_.data(), filled_}; }

  /// Reads as far as it takes to know, or until 16 MiB have had returns and no line feed.
  bool returns_end_lines() {
    constexpr std::size_t none = std::string_view::npos;
    while (!at_end_ && held().find('\n') == none && (filled_ < (1U << 24U) || held().find('\r') == none)) {
      refill();
    }
    const std::size_t feed = held().find('\n');
    std::string_view before = held().substr(0, feed);
    before = before.substr(0, before.find_last_not_of('\r') + 1);
    const auto lone_returns = std::ranges::count(before, '\r');
    // An editor adds one line feed to the end of a file whose lines end in returns.
    const bool is_added = at_end_ && feed + 1 == filled_ && lone_returns > 1;
    return feed == none || is_added || (returns_ == LoneReturns::by_first_line && lone_returns > 0);
  }

  [[nodiscard]] std::size_t find_line_end(std::size_t from) const {
    if (!ends_at_returns_) {
      const void* const feed = std::memchr(buffer_.data() + from, '\n', filled_ - from);
      return feed == nullptr ? filled_ : static_cast<std::size_t>(static_cast<const char*>(feed) - buffer_.data());
    }
    // A search for either end alone could cross the whole buffer for every line.
    while (from < filled_ && buffer_[from] != '\n' && buffer_[from] != '\r') {
      ++from;
    }
    return from;
  }

  void take_line(std::size_t end) {
    const std::span<char> line(buffer_.data() + begin_, end - begin_);
    const bool is_crlf = held().substr(end).starts_with("\r\n");
    begin_ = std::min(filled_, end + (is_crlf ? 2 : 1));
    rest_ = {line.data(), line.size()};
    if (!ends_at_returns_ && has_returns_) {
      rest_ = rest_.substr(0, rest_.find_last_not_of('\r') + 1);
      if (rest_.find('\r') != std::string_view::npos) {
        std::ranges::replace(line, '\r', ' ');
      }
    } else if (ends_at_returns_ && returns_ == LoneReturns::by_file && begin_ < filled_ &&
               buffer_[begin_ - 1] == '\n') {
      fail("this line ends in a line feed, but those before it in carriage returns; save it with one kind of line end");
    }
  }

  void refill() {
    filled_ -= begin_;
    std::memmove(buffer_.data(), buffer_.data() + begin_, filled_);
    begin_ = 0;
    if (filled_ == buffer_.size()) {
      require(filled_ < longest_line, name_, ':', line_ + 1, ": the line is longer than ", longest_line >> 20U, " MiB");
      buffer_.resize(2 * filled_);
    }
    char* const fresh = buffer_.data() + filled_;
    const std::size_t size = read_into(source_, std::span(buffer_).subspan(filled_));
    require(std::memchr(fresh, 0, size) == nullptr, name_,
            " holds zero bytes, so it is not UTF-8 text; unpack it, or save it as UTF-8");
    has_returns_ = has_returns_ || std::memchr(fresh, '\r', size) != nullptr;
    filled_ += size;
    at_end_ = !source_.stream().good();
  }

  Source source_;
  std::string name_;
  std::vector<char> buffer_;
  LoneReturns returns_;
  bool has_returns_ = false;
  bool ends_at_returns_ = false;
  std::size_t begin_ = 0;
  std::size_t filled_ = 0;
  bool at_end_ = false;
  std::string_view rest_;
  Index line_ = 0;
};

}  // namespace kedge::detail
