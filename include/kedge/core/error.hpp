#pragma once

#include <cmath>
#include <initializer_list>
#include <locale>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>

#include "kedge/core/compiled.hpp"

namespace kedge {

/// kedge throws this for misuse and bad data. The message names the argument or file and what is wrong with it.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// kedge throws this if a column is needed and none is named, or if a table lacks a column that is named.
class ColumnError : public Error {
 public:
  using Error::Error;
};

namespace detail {

/// Anything that a stream can print, with its type erased, so that hundreds of messages share one function.
class Printable {
 public:
  template <class T>
  Printable(const T& value)
      : value_(static_cast<const void*>(&value)),
        print_([](std::ostream& out, const void* erased) { out << *static_cast<const T*>(erased); }) {}

  Printable(const char* text)
      : value_(text), print_([](std::ostream& out, const void* erased) { out << static_cast<const char*>(erased); }) {}

  void print(std::ostream& out) const { print_(out, value_); }

 private:
  const void* value_;
  void (*print_)(std::ostream&, const void*);
};

[[gnu::noinline]] inline std::string joined(std::initializer_list<Printable> parts) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.exceptions(std::ios::badbit);  // or it would drop what it has no memory for
  for (const Printable& part : parts) {
    part.print(text);
  }
  return text.str();
}

[[noreturn, gnu::noinline]] inline void throw_joined(std::initializer_list<Printable> parts) {
  throw Error(joined(parts));
}

template <class... Parts>
std::string concat(Parts... parts) {  // NOLINT(performance-unnecessary-value-param): arrays and functions decay
  return joined({parts...});
}

template <class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  throw_joined({parts...});
}

template <class... Parts>
void require(bool condition, const Parts&... parts) {
  if (!condition) [[unlikely]] {
    throw_joined({parts...});
  }
}

[[gnu::noinline]] inline void require_at_least(std::string_view name, std::ptrdiff_t value, std::ptrdiff_t least) {
  require(value >= least, name, " must be at least ", least, ", got ", value);
}

[[gnu::noinline]] inline void require_non_negative(std::string_view name, double value) {
  require(std::isfinite(value) && value >= 0, name, " must be finite and at least 0, got ", value);
}

[[gnu::noinline]] inline void require_positive(std::string_view name, double value) {
  require(std::isfinite(value) && value > 0, name, " must be finite and above 0, got ", value);
}

[[gnu::noinline]] inline void require_fraction(std::string_view name, double value) {
  require(value >= 0 && value < 1, name, " must be at least 0 and below 1, got ", value);
}

}  // namespace detail
}  // namespace kedge
