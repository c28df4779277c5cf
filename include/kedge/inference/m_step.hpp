#pragma once

#include <cstdint>

namespace kedge {

/// How the M-step turns a regularizer R into the term r that it adds to the counts n. The kinds are from
/// Irkhin's thesis. Smoothing and sparsing are exact as they are, and are the same in all three.
///
/// In the formulas, x is Phi or Theta before the step, y is the counts n normalised, and G is dR/dx at y.
enum class MStep : std::uint8_t {
  /// The term is `r = x dR/dx`, taken at x. It can oscillate under a strong regularizer.
  standard,
  /// The term is `r = y G`. It takes one more words x topics matrix, and does not oscillate under a strong regularizer.
  unbiased,
  /// The term is `r = (rate / sum of n) (G - sum of y G)`, which is a step along the gradient in n. Zero counts stay
  /// zero.
  gradient
};

}  // namespace kedge
