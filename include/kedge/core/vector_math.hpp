#pragma once

// Elementary functions without branches or calls, so that a compiler can vectorise a loop over them inside a kernel.
// In float they are good to a few units in the last place. Double is for exact work, and takes the standard ones.

#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "kedge/core/simd.hpp"

namespace kedge::detail {

/// For a positive, normal x.
KEDGE_INLINE float vector_log(float x) {
  // x = 2^exponent * m with m within a factor of sqrt(2) of 1, and ln m = 2 artanh((m - 1) / (m + 1)).
  constexpr auto root_half = std::bit_cast<std::int32_t>(std::numbers::sqrt2_v<float> / 2);
  const auto bits = std::bit_cast<std::int32_t>(x);
  const std::int32_t exponent = (bits - root_half) >> 23;
  const auto m = std::bit_cast<float>(bits - exponent * (1 << 23));
  const float s = (m - 1) / (m + 1);
  const float z = s * s;
  const float series = 2 + z * (2.0F / 3 + z * (2.0F / 5 + z * (2.0F / 7 + z * (2.0F / 9))));
  return static_cast<float>(exponent) * std::numbers::ln2_v<float> + s * series;
}

KEDGE_INLINE double vector_log(double x) { return std::log(x); }

/// The larger of two numbers that are not negative. Their bits order as they do, and GCC vectorises an integer
/// comparison where it must assume that a floating-point one can trap.
template <Real Scalar>
KEDGE_INLINE Scalar larger_magnitude(Scalar a, Scalar b) {
  using Bits = std::conditional_t<std::same_as<Scalar, float>, std::int32_t, std::int64_t>;
  const auto first = std::bit_cast<Bits>(a);
  const auto second = std::bit_cast<Bits>(b);
  return std::bit_cast<Scalar>(first > second ? first : second);
}

}  // namespace kedge::detail
