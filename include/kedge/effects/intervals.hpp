#pragma once

// Intervals for shares and for their differences.

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "kedge/effects/types.hpp"

namespace kedge::detail {

inline constexpr double unknown_error = std::numeric_limits<double>::infinity();

inline double spread_of(double share) { return share * (1 - share); }

/// A share whose variance grows with share * (1 - share), as a proportion's does. Documents that happen to lack a topic
/// vary little, and say nothing of how much they would vary if it were commoner.
struct NoisyShare {
  double value = 0;
  /// From sampling, at `value`. It may be infinite.
  double variance = 0;
  /// What the variance gains for each unit of that spread.
  double growth = 0;
  /// A further variance, from not knowing how much of the correction is right.
  double doubt = 0;
  double degrees = 1;
  /// Student's quantile for those.
  double reach = 1;

  [[nodiscard]] double variance_at(double share) const {
    const double gain = spread_of(share) - spread_of(value);
    return variance + gain * growth_toward(gain > 0);
  }

  /// The shares that lie within `reach` of their own errors from the value. For a proportion it is Wilson's.
  [[nodiscard]] Interval interval() const {
    if (std::isinf(variance)) {
      return {value, variance, 0, 1};
    }
    const auto end = [&](double side) {
      const double rate = growth_toward(side * (0.5 - value) > 0) * reach * reach;
      const double half = rate * (0.5 - value);
      const double root = std::sqrt(half * half + (1 + rate) * (variance + doubt) * reach * reach);
      return std::clamp(value + (half + side * root) / (1 + rate), 0.0, 1.0);
    };
    return {value, std::sqrt(variance + doubt), end(-1), end(1)};
  }

 private:
  /// Toward 0 and 1 the variance must not fall below nothing.
  [[nodiscard]] double growth_toward(bool is_middle) const {
    return is_middle || growth * spread_of(value) <= variance ? growth : variance / spread_of(value);
  }
};

using NoisyShares = std::vector<NoisyShare>;

inline double variance_of_difference(double first, double second, double correlation) {
  return std::max(0.0, first + second - 2 * correlation * std::sqrt(std::max(0.0, first * second)));
}

/// The correlation of two estimates, from their variances and that of their difference.
inline double correlation_of(double first, double second, double of_difference) {
  const double product = first * second;
  return product > 0 ? std::clamp((first + second - of_difference) / (2 * std::sqrt(product)), -1.0, 1.0) : 0;
}

/// From the two intervals, so that it is lopsided where they are (Zou and Donner's method).
inline Interval difference_of(const Interval& a, const Interval& b, double correlation) {
  const double value = a.value - b.value;
  if (std::isinf(a.error + b.error)) {
    return {value, unknown_error, -1, 1};
  }
  const auto joined = [&](double x, double y) { return std::sqrt(variance_of_difference(x * x, y * y, correlation)); };
  return {value, joined(a.error, b.error), std::max(-1.0, value - joined(a.value - a.low, b.high - b.value)),
          std::min(1.0, value + joined(a.high - a.value, b.value - b.low))};
}

}  // namespace kedge::detail
