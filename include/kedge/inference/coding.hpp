#pragma once

// What training and inference share where the topics are categories. examples/manual/categories.md has the formulas.

#include <algorithm>
#include <cmath>
#include <string_view>

#include "kedge/core/types.hpp"

namespace kedge::detail {

/// The category of the texts that fit no other.
inline constexpr std::string_view other_category = "other";

/// A word's second occurrence tells less than its first.
inline double damped(double count) { return count > 1 ? 1 + std::log(count) : count; }

/// p(word | category), from `count` of its `tokens`. Every category leans equally on the word's `frequency` in all, so
/// that a word which a small one has not yet met does not rule it out.
inline double smoothed_in_category(double count, double tokens, double frequency) {
  constexpr double own_part = 0.6;
  constexpr double prior_tokens = 300;
  return frequency + own_part * (count - tokens * frequency) / (tokens + prior_tokens);
}

/// p(category), from its `texts` among `all`. An empty category can still be chosen.
inline double category_prior(double texts, double all, Index categories) {
  constexpr double least_part = 0.02;
  return std::max(all > 0 ? texts / all : 0, least_part / static_cast<double>(categories));
}

}  // namespace kedge::detail
