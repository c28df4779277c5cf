#pragma once

// The weights of the clues that make a confidence of 0.9 right nine times in ten.

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "kedge/fit/categories/coder.hpp"

namespace kedge::detail {

inline Coding scaled(const Coding& weights, double factor) {
  return {factor * weights.sizes, factor * weights.words, factor * weights.seeds};
}

inline std::vector<double> probabilities_of(const Clues& clues, const Coding& weights) {
  const double peak = clues.score(weights, clues.best(weights));
  std::vector<double> found(clues.sizes.size());
  double total = 0;
  for (Index c = 0; c < std::ssize(found); ++c) {
    total += at(found, c) = std::exp(clues.score(weights, c) - peak);
  }
  for (double& probability : found) {
    probability /= total;
  }
  return found;
}

/// A document's clues, and the probabilities that they should give.
struct Example {
  Clues clues;
  std::vector<double> wanted;
};

/// Newton's step along `direction` for the log-likelihood of the examples. A penalty with this `stiffness` holds the
/// step near `home`.
inline double newton_step(const std::vector<Example>& examples, const Coding& weights, const Coding& direction,
                          double stiffness, double home) {
  constexpr double longest_step = 0.4;
  double slope = stiffness * home;
  double curvature = stiffness;
  for (const Example& example : examples) {
    const std::vector<double> found = probabilities_of(example.clues, weights);
    double mean = 0;
    double square = 0;
    for (Index c = 0; c < std::ssize(found); ++c) {
      const double clue = example.clues.score(direction, c);
      slope += (at(example.wanted, c) - at(found, c)) * clue;
      mean += at(found, c) * clue;
      square += at(found, c) * clue * clue;
    }
    curvature += square - mean * mean;
  }
  return std::clamp(slope / curvature, -longest_step, longest_step);
}

/// The likeliest weights, where each is expected within a factor of two or so of its `usual` value.
inline Coding fitted_weights(const std::vector<Example>& examples, const Coding& usual) {
  constexpr int sweeps = 8;
  constexpr double stiffness = 4;
  Coding weights = usual;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (double Coding::* const field : std::array{&Coding::words, &Coding::sizes, &Coding::seeds}) {
      Coding direction{0, 0, 0};
      direction.*field = weights.*field;
      const double home = std::log(usual.*field / weights.*field);
      weights.*field *= 1 + newton_step(examples, weights, direction, stiffness, home);
    }
  }
  return weights;
}

/// The likeliest multiple of the weights, which changes no document's category.
inline Coding rescaled_weights(const std::vector<Example>& examples, Coding weights) {
  constexpr int steps = 5;
  for (int step = 0; step < steps; ++step) {
    weights = scaled(weights, 1 + newton_step(examples, weights, weights, 1, 0));
  }
  return weights;
}

}  // namespace kedge::detail
