#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "kedge/core/types.hpp"

namespace kedge::detail {

/// The uses of a seed. Each draws unrelated numbers, so that one seed can make a corpus and also fit it.
enum class Stream : std::uint8_t {
  general,
  planting,
  sampling,
  splitting,
  subspace,
  projection,
  start,
  shuffling,
  background,
  subsample
};

/// SplitMix64 with its own distributions, since the standard library's differ by vendor.
class Random {
 public:
  explicit Random(std::uint64_t seed, Stream stream = Stream::general)
      : state_(mix(mix(seed) + static_cast<std::uint64_t>(stream))) {}

  std::uint64_t bits() { return mix(state_ += 0x9e3779b97f4a7c15U); }

  /// Uniform on (0, 1), both ends excluded.
  double uniform() { return (static_cast<double>(static_cast<std::int64_t>(bits() >> 12U)) + 0.5) * 0x1p-52; }

  /// Uniform on 0, ..., `bound` - 1.
  Index below(Index bound) { return static_cast<Index>(bits() % static_cast<std::uint64_t>(bound)); }

  double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

  /// The successes in a whole number of trials. Past a thousand it takes the normal approximation.
  double binomial(double trials, double chance) {
    if (trials > 1000) {
      return std::clamp(std::round(trials * chance + normal() * std::sqrt(trials * chance * (1 - chance))), 0.0,
                        trials);
    }
    double successes = 0;
    for (auto left = static_cast<int>(trials); left > 0; --left) {
      successes += uniform() < chance ? 1 : 0;
    }
    return successes;
  }

  /// Marsaglia and Tsang's method for shape + 1, times U^(1 / shape). In logarithms, as small shapes underflow.
  double log_gamma_draw(double shape) {
    const double d = shape + 2.0 / 3;
    while (true) {
      const double x = normal();
      const double v = std::pow(1 + x / std::sqrt(9 * d), 3);
      if (v > 0 && std::log(uniform()) < x * x / 2 + d - d * v + d * std::log(v)) {
        return std::log(d * v) + std::log(uniform()) / shape;
      }
    }
  }

  /// A draw from the symmetric Dirichlet distribution.
  Row<double> dirichlet(Index size, double concentration) {
    Row<double> draw(size);
    const std::span entries(draw.data(), to_size(size));
    double largest = -std::numeric_limits<double>::infinity();
    for (double& entry : entries) {
      entry = log_gamma_draw(concentration);
      largest = std::max(largest, entry);
    }
    for (double& entry : entries) {
      entry = std::exp(entry - largest);
    }
    draw /= draw.sum();
    return draw;
  }

  std::vector<Index> permutation(Index size) {
    std::vector<Index> order(to_size(size));
    std::iota(order.begin(), order.end(), Index{0});
    for (Index last = size - 1; last > 0; --last) {
      std::swap(at(order, last), at(order, below(last + 1)));
    }
    return order;
  }

 private:
  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31U);
  }

  std::uint64_t state_;
};

}  // namespace kedge::detail
