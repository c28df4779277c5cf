#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "kedge/core/row_kernels.hpp"

namespace kedge {

/// Every likelihood takes p(w|d) as at least this, so a model cannot gain by giving up on a word.
inline constexpr double probability_floor = 1e-12;

namespace detail {

struct Likelihood {
  double log = 0;
  double tokens = 0;
  Index zeros = 0;

  Likelihood& operator+=(const Likelihood& other) {
    log += other.log;
    tokens += other.tokens;
    zeros += other.zeros;
    return *this;
  }

  [[nodiscard]] double perplexity() const { return std::exp(-log / tokens); }
};

/// The sum of counts[i] * ln(probabilities[i]).
template <Real Scalar>
Likelihood likelihood_of(std::span<const Scalar> counts, const Scalar* probabilities) {
  // A run of fixed size and alignment lets Eigen take logarithms in vectors, and the same way wherever the data lie.
  constexpr Index run = 64;
  Eigen::Array<Scalar, run, 1> p;
  Eigen::Array<Scalar, run, 1> n;
  Likelihood total;
  for (Index first = 0; first < std::ssize(counts); first += run) {
    const Index size = std::min(run, std::ssize(counts) - first);
    p.setOnes();
    n.setZero();
    std::copy_n(probabilities + first, size, p.data());
    std::copy_n(counts.data() + first, size, n.data());
    if (p.minCoeff() < least_probability<Scalar>) {
      total.zeros += (p < least_probability<Scalar>).count();
    }
    total.log += static_cast<double>((n * p.max(static_cast<Scalar>(probability_floor)).log()).sum());
    total.tokens += static_cast<double>(n.sum());
  }
  return total;
}

}  // namespace detail
}  // namespace kedge
