#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <ostream>
#include <string_view>
#include <utility>

#include "kedge/core/types.hpp"

namespace kedge::detail {

/// The bytes in the character that a non-empty `text` starts with, or 0 if that is not valid UTF-8.
inline std::size_t leading_character_size(std::string_view text) {
  const unsigned lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) {
    return 1;
  }
  const std::size_t size = 2U + (lead >= 0xe0 ? 1U : 0U) + (lead >= 0xf0 ? 1U : 0U);
  if (lead < 0xc0 || lead > 0xf4 || text.size() < size) {
    return 0;
  }
  unsigned code = lead & (0x7fU >> size);
  for (const char next : text.substr(1, size - 1)) {
    const unsigned byte = static_cast<unsigned char>(next);
    if ((byte & 0xc0U) != 0x80) {
      return 0;
    }
    code = (code << 6U) | (byte & 0x3fU);
  }
  constexpr std::array<unsigned, 3> least{0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xd800 && code < 0xe000;
  return code >= least[size - 2] && code <= 0x10ffff && !is_surrogate ? size : 0;
}

/// Streams JSON that is valid UTF-8 and safe inside an HTML script element.
class JsonWriter {
 public:
  /// Fractions keep `digits` significant digits, 17 at most.
  JsonWriter(std::ostream& out, int digits) : out_(&out), digits_(digits) {}

  /// A byte that is not UTF-8 is spelled out as \xNN, so that different words stay different.
  void value(std::string_view text) {
    separate();
    *out_ << '"';
    while (!text.empty()) {
      const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '<' && c != '"' && c != '\\'; };
      if (const Index plain = std::ranges::find_if_not(text, is_plain) - text.begin(); plain > 0) {
        *out_ << text.substr(0, to_size(plain));
        text.remove_prefix(to_size(plain));
        continue;
      }
      const std::size_t size = leading_character_size(text);
      const std::string_view character = text.substr(0, size == 0 ? 1 : size);
      const unsigned byte = static_cast<unsigned char>(text.front());
      if (size == 0 || byte < 0x20 || byte == '<') {
        constexpr std::string_view hex = "0123456789abcdef";
        *out_ << (size == 0 ? R"(\\x)" : R"(\u00)") << hex[byte / 16] << hex[byte % 16];
      } else if (character == "\xe2\x80\xa8" || character == "\xe2\x80\xa9") {  // line ends, to JavaScript
        *out_ << R"(\u202)" << (character.back() == '\xa8' ? '8' : '9');
      } else {
        *out_ << (byte == '"' || byte == '\\' ? "\\" : "") << character;
      }
      text.remove_prefix(character.size());
    }
    *out_ << '"';
  }

  /// JSON has no infinity or NaN, so they become null.
  void value(double number) {
    if (std::isfinite(number)) {
      write_number(number, std::chars_format::general, digits_);
    } else {
      null();
    }
  }

  void null() {
    separate();
    *out_ << "null";
  }

  /// With the shortest digits that read back as this finite number.
  void exact(std::floating_point auto number) { write_number(number); }

  void value(std::integral auto number) { write_number(number); }

  /// The next thing written is the value of this member.
  JsonWriter& key(std::string_view name) {
    value(name);
    *out_ << ':';
    needs_comma_ = false;
    return *this;
  }

  template <class Members>
  void object(const Members& write_members) {
    open('{');
    write_members();
    close('}');
  }

  template <class Item>
  void array(Index count, const Item& write_item) {
    open('[');
    for (Index i = 0; i < count; ++i) {
      write_item(i);
    }
    close(']');
  }

  template <class Items>
  void values(const Items& items) {
    open('[');
    for (const auto& item : items) {
      value(item);
    }
    close(']');
  }

 private:
  void separate() {
    if (needs_comma_) {
      out_->put(',');
    }
    needs_comma_ = true;
  }

  void open(char bracket) {
    separate();
    out_->put(bracket);
    needs_comma_ = false;
  }

  void close(char bracket) {
    out_->put(bracket);
    needs_comma_ = true;
  }

  void write_number(auto... number_and_format) {
    // One call on the stream costs as much as the digits.
    std::array<char, 32> text{','};
    const char* const first = text.data() + (std::exchange(needs_comma_, true) ? 0 : 1);
    out_->write(first, std::to_chars(text.data() + 1, text.data() + text.size(), number_and_format...).ptr - first);
  }

  std::ostream* out_;
  int digits_;
  bool needs_comma_ = false;
};

}  // namespace kedge::detail
