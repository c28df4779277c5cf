#pragma once

#include <cmath>
#include <numbers>

namespace kedge::detail {

/// The t beyond which Student's distribution has 2.5%. `degrees` is at least 1, and need not be whole.
inline double student_quantile(double degrees) {
  // With t = sqrt(degrees) tan(a), the density of a is in proportion to cos(a)^(degrees - 1), which is summed in steps.
  constexpr int steps = 4000;
  const double step = std::fmin(std::numbers::pi / 2, 10 / std::sqrt(degrees)) / steps;
  const auto density = [&](int i) { return std::pow(std::cos((i + 0.5) * step), degrees - 1); };
  double remaining = 0;
  for (int i = 0; i < steps; ++i) {
    remaining += 0.95 * density(i);
  }
  int i = 0;
  for (; remaining > density(i); ++i) {
    remaining -= density(i);
  }
  return std::sqrt(degrees) * std::tan((i + remaining / density(i)) * step);
}

}  // namespace kedge::detail
