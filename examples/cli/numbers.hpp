#pragma once

#include <charconv>
#include <string>
#include <type_traits>

#include "commands.hpp"
#include "kedge/io/printable.hpp"

namespace kedge::cli {

inline constexpr int most_topics = 1'000'000;
inline constexpr int most_passes = 1'000'000;

/// A decimal number in a range. CLI11's own check lets NaN through, and reads 010 as eight.
template <class T>
T parse_number(const std::string& text, T least, T most) {
  T value{};
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  if (result.ec != std::errc{} || result.ptr != end || !(value >= least && value <= most)) {
    throw UsageError(detail::concat("expected a ", std::is_integral_v<T> ? "whole " : "", "number from ", least, " to ",
                                    most, ", got ", detail::excerpt(text)));
  }
  return value;
}

}  // namespace kedge::cli
