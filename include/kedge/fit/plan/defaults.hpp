#pragma once

// The numbers that `fit` takes for its start and for updates. Those of EM are in artm/plan/defaults.hpp.

#include <algorithm>
#include <cstdint>

#include "kedge/anchors/exponentiated_gradient.hpp"

namespace kedge::detail::fit_defaults {

/// A rough projection is as good a start as an exact one, but it turns on the seed. With few topics an exact one costs
/// little.
inline ProjectionOptions projection(Index topics, std::uint64_t seed) {
  constexpr Index least_vectors = 48;
  return {.rounds = static_cast<int>(std::clamp<Index>(200 / std::max<Index>(topics, 1), 2, 6)),
          .oversampling = std::max(ProjectionOptions().oversampling, least_vectors - topics),
          .seed = seed};
}
/// Leaving tokens out undoes the errors of a rough recovery. Plain EM stops too soon for that.
inline RecoveryOptions recovery(bool leaves_out) { return {.max_iterations = leaves_out ? 5 : 10, .tolerance = 1e-4}; }
inline constexpr double frequency_share = 0.1;
/// For more topics than this, anchors are found within groups of documents.
inline constexpr Index most_topics_at_once = 256;
inline constexpr Index topics_a_group = 64;
/// No word starts as wholly background, nor do background topics start with most of the tokens.
inline constexpr double greatest_commonness = 0.99;
inline constexpr double greatest_background = 0.5;
/// The prior on background topics, in documents' lengths. At 0 stop words creep back, and at 1 subjects' words go too.
inline constexpr double background_pull = 0.1;
/// In an update, a batch that moved Phi far would give other topics than its documents do one at a time.
inline constexpr double greatest_growth = 0.01;
/// About what collections of a few thousand articles have.
inline constexpr double assumed_tokens_a_word = 50;

/// Categories weigh this many times as much as other parents, or a large one would take the topics of a small one.
inline constexpr double category_weight = 10;

}  // namespace kedge::detail::fit_defaults
