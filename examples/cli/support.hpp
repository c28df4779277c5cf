#pragma once

// Small helpers for messages and for Eigen's signed indices.

#include <cstddef>
#include <locale>
#include <numeric>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/core/error.hpp"
#include "kedge/core/strings/printable.hpp"

namespace kedge::cli {

/// The parts as a stream prints them.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.exceptions(std::ios::badbit);  // or it would drop what it has no memory for
  (text << ... << parts);
  return text.str();
}

template <class... Parts>
void require(bool condition, const Parts&... message) {
  if (!condition) {
    throw Error(concat(message...));
  }
}

/// The start of what a user typed, quoted for a message.
inline std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 40;
  return '\'' + printable(text.substr(0, longest)) + (text.size() > longest ? "...'" : "'");
}

constexpr std::size_t to_size(std::ptrdiff_t index) { return static_cast<std::size_t>(index); }

template <class Container>
constexpr decltype(auto) at(Container&& container, std::ptrdiff_t index) {
  return std::forward<Container>(container)[to_size(index)];
}

/// Tells whether two runs or ranks have the same numbers, within one build.
template <class Number>
std::size_t digest_of(const std::vector<Number>& numbers) {
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)});
}

inline std::vector<std::ptrdiff_t> numbers_below(std::ptrdiff_t count) {
  std::vector<std::ptrdiff_t> numbers(to_size(count));
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

}  // namespace kedge::cli
