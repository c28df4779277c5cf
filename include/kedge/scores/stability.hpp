#pragma once

#include <cstdint>
#include <vector>

#include "kedge/model/model.hpp"

namespace kedge {

/// How the distance between two topics a and b is measured.
enum class TopicDistance : std::uint8_t {
  /// The distance is the sum of `|a - b|` over the words, from 0 to 2.
  l1,
  /// The distance is the mean of `2 |a - b| / (a + b)`, over the words that either topic has.
  smape,
  /// The distance is `KL(a || b)`, with b taken as at least `probability_floor`.
  kl,
  /// The distance is `KL(a || m) + KL(b || m)`, where `m = (a + b) / 2`.
  jensen_shannon
};

/// The options of `instability()` and `bias()`.
struct StabilityOptions {
  /// Topics are compared by this distance.
  TopicDistance distance = TopicDistance::l1;
  /// The threads, vector kernels and memory limit of the call.
  Execution execution{};
};

/// A mean over several models, with its uncertainty.
struct Estimate {
  /// The mean distance between topics.
  double mean = 0;
  /// The standard error of the mean. It is 0 if there are too few models to tell.
  double standard_error = 0;
};

/// Measures how far apart fits with different seeds end, and lower is more stable. For each ordered pair of models, it
/// takes the mean distance from each topic of the first to the nearest topic of the second. The result is the mean over
/// the pairs. Costs O(models^2 * topics^2 * words).
///
/// @include instability.cpp
template <Real Scalar>
Estimate instability(const std::vector<Model<Scalar>>& restarts, const StabilityOptions& options = {});

/// Measures how far fits with different seeds end from a reference model. It is the mean distance from each topic of
/// the reference to the nearest topic of a restart. Costs O(restarts * topics^2 * words).
template <Real Scalar>
Estimate bias(const std::vector<Model<Scalar>>& restarts, const Model<Scalar>& reference,
              const StabilityOptions& options = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/scores/impl/stability.hpp"
#endif
