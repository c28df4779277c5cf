#pragma once

// Student's distribution, with degrees of freedom that need not be whole.

#include <algorithm>
#include <cmath>
#include <numbers>

namespace kedge::detail {

/// The regularized incomplete beta function, by its continued fraction, for x below the mean.
inline double lower_beta_tail(double x, double a, double b) {
  constexpr int terms = 60;
  double fraction = 0;
  for (int j = terms; j >= 1; --j) {
    const double m = std::floor(j / 2.0);
    const double numerator = j % 2 == 0 ? m * (b - m) : -(a + m) * (a + b + m);
    fraction = numerator * x / ((a + j - 1) * (a + j)) / (1 + fraction);
  }
  // lgamma writes to a global, and so cannot run in threads. The degrees are capped, so that tgamma is finite.
  const double beta = std::tgamma(a) / std::tgamma(a + b) * std::tgamma(b);
  return std::pow(x, a) * std::pow(1 - x, b) / (a * beta * (1 + fraction));
}

/// The chance of a value beyond t on either side.
inline double student_tails(double t, double degrees) {
  constexpr double many = 100;
  if (degrees > many) {
    // This normal deviate is within 1e-4 of the exact one from here on.
    const double deviate = std::sqrt((degrees - 0.5) * std::log1p(t * t / degrees));
    return std::erfc(deviate / std::numbers::sqrt2);
  }
  const double a = std::max(degrees, 1.0) / 2;
  const double x = 2 * a / (2 * a + t * t);
  return x < (a + 1) / (a + 2.5) ? lower_beta_tail(x, a, 0.5) : 1 - lower_beta_tail(1 - x, 0.5, a);
}

/// The t beyond which there is 2.5%.
inline double student_quantile(double degrees) {
  double low = 1.9;
  double high = 13;
  while (high - low > 1e-8) {
    const double middle = (low + high) / 2;
    (student_tails(middle, degrees) > 0.05 ? low : high) = middle;
  }
  return high;
}

}  // namespace kedge::detail
