#pragma once

#include <charconv>
#include <optional>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>

#include "commands.hpp"

namespace kedge::cli {

inline constexpr int most_topics = 1'000'000;
inline constexpr int most_passes = 1'000'000;
inline constexpr int most_threads = 1024;

/// libc++ has from_chars only for integers.
template <class T>
std::optional<T> number_in(const std::string& text) {
  T value{};
  if constexpr (std::is_integral_v<T>) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
  } else {
    std::istringstream stream(text);
    stream.imbue(std::locale::classic());
    stream.exceptions(std::ios::badbit);
    return stream >> std::noskipws >> value && stream.eof() ? std::optional(value) : std::nullopt;
  }
}

/// A decimal number in a range. CLI11's own check lets NaN through, and reads 010 as eight.
template <class T>
T parse_number(const std::string& text, T least, T most) {
  const std::optional<T> value = number_in<T>(text);
  if (!value || !(*value >= least && *value <= most)) {
    throw UsageError(concat("expected a ", std::is_integral_v<T> ? "whole " : "", "number from ", least, " to ", most,
                            ", got ", excerpt(text)));
  }
  return *value;
}

inline std::vector<std::string> split_at(const std::string& text, char separator) {
  std::vector<std::string> parts(1);
  for (const char character : text) {
    if (character == separator) {
      parts.emplace_back();
    } else {
      parts.back() += character;
    }
  }
  return parts;
}

/// As in 0-4+7.
inline std::vector<std::ptrdiff_t> parse_topics(const std::string& text, std::ptrdiff_t topics) {
  std::vector<std::ptrdiff_t> ids;
  for (const std::string& part : split_at(text, '+')) {
    const std::size_t dash = part.find('-');
    const auto first = parse_number<std::ptrdiff_t>(part.substr(0, dash), 0, topics - 1);
    const auto last =
        dash == std::string::npos ? first : parse_number<std::ptrdiff_t>(part.substr(dash + 1), first, topics - 1);
    for (std::ptrdiff_t topic = first; topic <= last; ++topic) {
      ids.push_back(topic);
    }
  }
  return ids;
}

}  // namespace kedge::cli
