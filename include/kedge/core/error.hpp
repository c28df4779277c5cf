#pragma once

#include <cmath>
#include <locale>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>

namespace kedge {

/// Thrown for misuse and bad data. The message names the argument or file and what is wrong with it.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

namespace detail {

// Parts go by value so that literals of every length share one instantiation.
template <class... Parts>
std::string concat(Parts... parts) {  // NOLINT(performance-unnecessary-value-param)
  std::ostringstream text;
  text.imbue(std::locale::classic());
  (text << ... << parts);
  return text.str();
}

template <class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  throw Error(concat(parts...));
}

template <class... Parts>
void require(bool condition, const Parts&... parts) {
  if (!condition) [[unlikely]] {
    fail(parts...);
  }
}

inline void require_at_least(std::string_view name, std::ptrdiff_t value, std::ptrdiff_t least) {
  require(value >= least, name, " must be at least ", least, ", got ", value);
}

inline void require_non_negative(std::string_view name, double value) {
  require(std::isfinite(value) && value >= 0, name, " must be finite and at least 0, got ", value);
}

inline void require_positive(std::string_view name, double value) {
  require(std::isfinite(value) && value > 0, name, " must be finite and above 0, got ", value);
}

inline void require_fraction(std::string_view name, double value) {
  require(value >= 0 && value < 1, name, " must be at least 0 and below 1, got ", value);
}

}  // namespace detail
}  // namespace kedge
