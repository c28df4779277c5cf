#pragma once

#include <charconv>
#include <concepts>
#include <optional>
#include <string_view>
#include <version>

#ifndef __cpp_lib_to_chars
#include <cstdlib>
#include <locale>
#include <sstream>
#include <string>
#endif

namespace kedge::detail {

/// The decimal number that all of `text` spells, whatever the locale.
template <class Number>
std::optional<Number> number_in(std::string_view text) {
  Number value{};
  const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
  return result.ec == std::errc{} && result.ptr == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

// libc++ has from_chars only for integers.
#ifndef __cpp_lib_to_chars
template <>
inline std::optional<double> number_in<double>(std::string_view text) {
  // A stream does not take "nan" and "inf", which no locale spells otherwise.
  if (const std::size_t first = text.starts_with('-') ? 1 : 0; text.find_first_of("nNiI") == first) {
    const std::string name(text);
    char* end = nullptr;
    const double special = std::strtod(name.c_str(), &end);
    return end == name.c_str() + name.size() ? std::optional(special) : std::nullopt;
  }
  // A stream would also take blanks, a plus sign and hexadecimal.
  if (text.starts_with('+') || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) {
    return std::nullopt;
  }
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  stream.exceptions(std::ios::badbit);
  double value = 0;
  return stream >> value && stream.eof() ? std::optional(value) : std::nullopt;
}
#endif

}  // namespace kedge::detail
