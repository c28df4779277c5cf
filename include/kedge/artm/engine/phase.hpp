#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "kedge/artm/engine/batches.hpp"
#include "kedge/artm/engine/blend.hpp"
#include "kedge/artm/engine/prior_moments.hpp"
#include "kedge/artm/engine/rule.hpp"
#include "kedge/artm/pruning.hpp"
#include "kedge/regularizers/regularizers.hpp"

namespace kedge::detail {

/// Constants in tokens: for Phi modalities x topics, and for Theta one for each topic. An empty one is all zeros.
struct Priors {
  Matrix<double> phi{};
  Row<double> theta{};
};

/// How counts and regularizers become Phi and Theta.
struct Maximisation {
  MStep phi = MStep::standard;
  MStep theta = MStep::standard;
  double gradient_rate = 0;
  double flush_below = 0;
  std::vector<Index> frozen_topics{};
};

/// When a phase is over: as soon as any of these says so.
struct End {
  static constexpr int never = std::numeric_limits<int>::max();

  /// It has made this many passes.
  int passes = never;
  /// Training as a whole has.
  int last_pass = never;
  /// The watched perplexity has settled to within this share a pass. At 0 it never does.
  double tolerance = 0;
  /// An observer has said `Stop`, and the phase has made this many passes.
  int passes_if_stopped = 0;
  /// Meeting the tolerance means that training has converged, and not just that a later phase can begin.
  bool is_convergence = true;
  /// It is known that later passes would gain less than the tolerance, unless they learn a larger prior.
  bool needs_one_pass = false;
};

/// One way to make passes, as plain data.
template <Real Scalar>
struct Phase {
  AnyRule<Scalar> rule{};
  Batches batches{};
  Blend blend{};
  Regularizers<Scalar> regularizers{};
  /// They act as smoothing among the regularizers would.
  Priors priors{};
  /// While training, all the priors together are topped up to these. They are no part of the finished model.
  Priors least_priors{};
  Maximisation maximisation{};
  /// If set, passes learn a prior on Theta from these tokens, and the least prior is topped up to it.
  std::optional<PriorSource> prior_source{};
  /// The rule never computes p(w|d).
  bool is_fast = false;
  bool diagnose = false;
  /// The cheapest counts are zeroed before the M-step.
  std::optional<Pruning> pruning{};
  End end{};
};

}  // namespace kedge::detail
