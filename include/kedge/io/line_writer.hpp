#pragma once

#include <array>
#include <charconv>
#include <ostream>
#include <string>
#include <string_view>

#include "kedge/corpus/document.hpp"

namespace kedge::detail {

/// Builds lines of text and numbers, whatever the stream's locale.
class LineWriter {
 public:
  explicit LineWriter(std::ostream& out) : out_(&out) {}

  template <class... Parts>
  LineWriter& add(const Parts&... parts) {
    (append(parts), ...);
    return *this;
  }

  void end_line() {
    line_ += '\n';
    out_->write(line_.data(), std::ssize(line_));
    line_.clear();
  }

 private:
  void append(std::string_view text) { line_ += text; }
  void append(char character) { line_ += character; }

  /// A whole number has no exponent, as some readers take only integers; any other reads back exactly.
  template <class Number>
    requires std::is_arithmetic_v<Number>
  void append(Number value) {
    std::array<char, 32> digits{};
    char* const end = digits.data() + digits.size();
    const auto whole = static_cast<Index>(value);
    line_.append(digits.data(), (static_cast<Number>(whole) == value ? std::to_chars(digits.data(), end, whole)
                                                                     : std::to_chars(digits.data(), end, value))
                                    .ptr);
  }

  std::ostream* out_;
  std::string line_;
};

/// " id:count" for each word.
template <Real Scalar>
void add_pairs(LineWriter& line, const Document<Scalar>& document, Index first_id) {
  for (std::size_t i = 0; i < document.words.size(); ++i) {
    line.add(' ', document.words[i] + first_id, ':', document.counts[i]);
  }
}

/// A line "document word count" for each non-zero, with ids from 1.
template <class Counts>
void write_triples(LineWriter& line, const Counts& counts) {
  for (Index d = 0; d < counts.documents(); ++d) {
    const auto document = counts.document(d);
    for (std::size_t i = 0; i < document.words.size(); ++i) {
      line.add(d + 1, ' ', document.words[i] + Index{1}, ' ', document.counts[i]).end_line();
    }
  }
}

}  // namespace kedge::detail
