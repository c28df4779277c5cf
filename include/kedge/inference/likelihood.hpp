#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "kedge/core/simd/vector_math.hpp"
#include "kedge/inference/settings.hpp"

namespace kedge::detail {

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

struct LikelihoodKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const Scalar* counts, const Scalar* probabilities, Index size, Likelihood* total) {
    constexpr std::size_t lanes = 16;
    std::array<Scalar, lanes> log{};
    std::array<Scalar, lanes> tokens{};
    std::array<std::int32_t, lanes> zeros{};
    Index first = 0;
    for (; first + Index{lanes} <= size; first += Index{lanes}) {
      for (std::size_t i = 0; i < lanes; ++i) {
        add((counts + first)[i], (probabilities + first)[i], log[i], tokens[i], zeros[i]);
      }
    }
    for (; first < size; ++first) {
      add(counts[first], probabilities[first], log[0], tokens[0], zeros[0]);
    }
    for (std::size_t i = 0; i < lanes; ++i) {
      *total += {static_cast<double>(log[i]), static_cast<double>(tokens[i]), zeros[i]};
    }
  }

 private:
  template <Real Scalar>
  KEDGE_INLINE static void add(Scalar count, Scalar probability, Scalar& log, Scalar& tokens, std::int32_t& zeros) {
    log += count * vector_log(larger_magnitude(probability, static_cast<Scalar>(probability_floor)));
    tokens += count;
    zeros += probability < least_probability<Scalar> ? 1 : 0;
  }
};

/// The sum of counts[i] * ln(probabilities[i]), in `Scalar` over short runs and in double across them.
template <Real Scalar>
Likelihood likelihood_of(Kernels kernels, std::span<const Scalar> counts, const Scalar* probabilities) {
  constexpr Index run = 512;
  Likelihood total;
  for (Index first = 0; first < std::ssize(counts); first += run) {
    const Index size = std::min(run, std::ssize(counts) - first);
    dispatch<LikelihoodKernel, Scalar>(kernels, counts.data() + first, probabilities + first, size, &total);
  }
  return total;
}

}  // namespace kedge::detail
