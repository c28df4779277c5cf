#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "kedge/artm/engine/phase.hpp"

namespace kedge::detail {

/// Whether the perplexity changed by less than `tolerance` in each of the last two passes, and less in the second.
/// The second condition waits out the plateau after a random start, where changes are small but growing.
/// A pass's perplexity shows the M-step before it, so only the passes after `steady_from`, a schedule's end, count.
inline bool has_settled(std::span<const double> perplexities, double tolerance, int steady_from = 0) {
  if (std::ssize(perplexities) < Index{steady_from} + 3) {
    return false;
  }
  const auto last = perplexities.last(3);
  const double earlier = std::abs(last[1] / last[0] - 1);
  const double later = std::abs(last[2] / last[1] - 1);
  return earlier < tolerance && later <= earlier;
}

/// For a perplexity with tokens left out. That one rises when training overfits, so a rise ends training too.
inline bool gains_little(std::span<const double> perplexities, double tolerance, int steady_from) {
  if (std::ssize(perplexities) < Index{steady_from} + 3 || tolerance == 0) {
    return false;
  }
  const auto last = perplexities.last(3);
  const double later = std::log(last[1] / last[2]);
  return later < tolerance && later <= std::log(last[0] / last[1]);
}

/// Whether a phase that began after `earlier_passes` can stop.
template <Real Scalar>
bool has_settled(const Phase<Scalar>& phase, const TrainState<Scalar>& state, int earlier_passes) {
  const int steady_from = std::max(earlier_passes, phase.regularizers.roles().steady_from);
  if (!phase.rule.traits.leaves_out) {
    return has_settled(state.watched, phase.end.tolerance, steady_from);
  }
  return !state.is_prior_rising &&
         (phase.end.needs_one_pass ? state.passes() > steady_from
                                   : gains_little(state.watched, phase.end.tolerance, steady_from));
}

/// Moves the state's cursor past the phases that are over, and returns the one for the next pass, or null.
template <Real Scalar>
const Phase<Scalar>* next_phase(const std::vector<Phase<Scalar>>& phases, TrainState<Scalar>& state, bool is_stopped) {
  for (Cursor& cursor = state.cursor; cursor.phase < std::ssize(phases); ++cursor.phase) {
    const Phase<Scalar>& phase = at(phases, cursor.phase);
    const int allowed = is_stopped ? std::min(phase.end.passes, phase.end.passes_if_stopped) : phase.end.passes;
    if (has_settled(phase, state, cursor.earlier_passes)) {
      cursor.has_settled = cursor.has_settled || phase.end.is_convergence;
    } else if (state.passes() - cursor.earlier_passes < allowed && state.passes() < phase.end.last_pass) {
      return &phase;
    }
    cursor.earlier_passes = state.passes();
  }
  return nullptr;
}

}  // namespace kedge::detail
