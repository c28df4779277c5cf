#pragma once

// A blend says how a batch's counts join those that gave Phi. It leaves the result in the batch's, and returns what
// share of an update the batch stands for.

#include <algorithm>
#include <cmath>
#include <variant>

#include "kedge/artm/engine/state.hpp"

namespace kedge::detail {

/// Textbook EM.
struct Replace {
  template <Real Scalar>
  double operator()(const Execution& /*execution*/, const TrainState<Scalar>& /*state*/,
                    WordCounts<Scalar>& /*fresh*/) const {
    return 1;
  }
};

/// Update k has the weight (offset + k)^-decay against all before it, so that a poor start is forgotten.
struct FadingMean {
  double offset = 1;
  double decay = 0;
  /// Above 0, both sides are scaled to this many tokens, which make so many `batches`.
  double tokens = 0;
  double batches = 0;

  template <Real Scalar>
  double operator()(const Execution& execution, const TrainState<Scalar>& state, WordCounts<Scalar>& fresh) const {
    const double batch_tokens = fresh.by_topic.sum();
    const double share = tokens > 0 ? batch_tokens / tokens * batches : 1;
    const double weight = std::min(1.0, share * std::pow(offset + state.updates + share, -decay));
    const double batch_scale = tokens > 0 ? tokens / batch_tokens : 1;
    const double own_scale = tokens > 0 ? tokens / state.counts.by_topic.sum() : 1;
    fresh.blend(execution, weight * batch_scale, state.counts, (1 - weight) * own_scale);
    return share;
  }
};

/// Each batch, scaled to `tokens`, has the same weight against all before it. None counts as an update, so a
/// `RunningMean` that follows forgets them at once.
struct MovingMean {
  double weight = 1;
  double tokens = 0;

  template <Real Scalar>
  double operator()(const Execution& execution, const TrainState<Scalar>& state, WordCounts<Scalar>& fresh) const {
    fresh.blend(execution, weight * tokens / fresh.by_topic.sum(), state.counts, 1 - weight);
    return 0;
  }
};

/// The sum of its batches so far, scaled to `tokens`.
struct RunningMean {
  double tokens = 0;

  template <Real Scalar>
  double operator()(const Execution& execution, const TrainState<Scalar>& state, WordCounts<Scalar>& fresh) const {
    const double share = fresh.by_topic.sum() / tokens;
    const double seen = state.updates + share;
    fresh.blend(execution, 1 / seen, state.counts, state.updates / seen);
    return share;
  }
};

/// Every token counts once, so it does not matter how the documents are divided into calls.
struct Accumulate {
  /// The new documents' tokens. After the first pass, a batch takes the place of its share of what they gave before.
  double new_tokens = 0;

  template <Real Scalar>
  double operator()(const Execution& execution, const TrainState<Scalar>& state, WordCounts<Scalar>& fresh) const {
    const double replaced = state.passes() > 0 ? std::min(1.0, fresh.by_topic.sum() / new_tokens) : 0;
    fresh.blend(execution, 1, state.counts, 1 - replaced);
    if (replaced > 0) {
      fresh.blend(execution, 1, state.old_counts, replaced);
    }
    return 1;
  }
};

using Blend = std::variant<Replace, FadingMean, MovingMean, RunningMean, Accumulate>;

}  // namespace kedge::detail
