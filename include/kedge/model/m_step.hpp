#pragma once

#include <cstdint>

#include "kedge/core/row_kernels.hpp"

namespace kedge {

/// How the M-step turns a regularizer into its term r (Irkhin's thesis). Below, x is Phi or Theta before the step, y is
/// the counts n normalised, and G is dR/dx at y. Smoothing and sparsing are exact as they are, and the same in all.
enum class MStep : std::uint8_t {
  /// r = x dR/dx at x.
  standard,
  /// r = y G. It takes one more words x topics matrix, and does not make R oscillate under a strong regularizer.
  unbiased,
  /// r = (rate / sum of n) (G - sum of y G): a step along the gradient in n. Zero counts stay zero.
  gradient
};

namespace detail {

/// The gradient step's term for one entry, from the unbiased term y G, `mean` = sum of y G and `rate` = rate / sum of
/// n.
template <Real Scalar>
Scalar gradient_step(Scalar term, Scalar y, Scalar mean, Scalar rate) {
  return y > least_probability<Scalar> ? rate * (term / y - mean) : 0;
}

}  // namespace detail
}  // namespace kedge
