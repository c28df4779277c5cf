#pragma once

// Elementary functions without branches or calls, so that a compiler can vectorise a loop over them inside a kernel.
// In float they are good to a few units in the last place. Double is for exact work, and takes the standard ones.

#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "kedge/core/simd/simd.hpp"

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

/// x = e^x in each lane, for x from -80 to 80.
template <Real Scalar, class Vector>
KEDGE_INLINE void vector_exp(Vector& x) {
  constexpr std::size_t lanes = sizeof(Vector) / sizeof(Scalar);
  if constexpr (lanes == 1) {
    x = std::exp(x);
  } else if constexpr (std::same_as<Scalar, double>) {
    for (std::size_t i = 0; i < lanes; ++i) {
      x[i] = std::exp(x[i]);
    }
  } else {
    // x = n ln 2 + r. Adding 1.5 * 2^23 rounds n, and leaves it in the low bits.
    using Bits = typename VectorOf<std::uint32_t, lanes>::Type;
    const Vector shifted = x * std::numbers::log2e_v<float> + 0x1.8p23F;
    const Vector n = shifted - 0x1.8p23F;
    constexpr float ln2_head = 355.0F / 512;  // so short that its product with n is exact
    const Vector r = x - n * ln2_head + n * 2.12194440e-4F;
    const Vector series =
        1 + r * (1 + r * (0.5F + r * (1.0F / 6 + r * (1.0F / 24 + r * (1.0F / 120 + r * (1.0F / 720))))));
    x = reinterpret_cast<Vector>(reinterpret_cast<Bits>(series) + (reinterpret_cast<Bits>(shifted) << 23U));
  }
}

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
