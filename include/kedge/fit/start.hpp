#pragma once

#include <cmath>
#include <functional>
#include <utility>

#include "kedge/anchors/fast_anchor_words.hpp"
#include "kedge/anchors/recover_kl.hpp"
#include "kedge/anchors/recover_l2.hpp"
#include "kedge/anchors/recover_original.hpp"
#include "kedge/anchors/rectify.hpp"
#include "kedge/artm/random_start.hpp"
#include "kedge/fit/options.hpp"
#include "kedge/model/report.hpp"

namespace kedge::detail {

using StageHook = std::function<void(Stage)>;

template <Real Scalar>
Recovery<Scalar> recover_with(RecoveryMethod method, const Cooccurrence<Scalar>& q,
                              const LowRankCooccurrence<Scalar>& projected, const std::vector<Anchor>& anchors) {
  switch (method) {
    case RecoveryMethod::kl:
      return recover_kl(q, anchors, fit_defaults::recovery);
    case RecoveryMethod::original:
      return recover_original(q, anchors);
    default:
      return recover_l2(projected, anchors, fit_defaults::recovery);
  }
}

/// As many topics as the data have anchors for, up to `options.topics`, which may be none.
template <Real Scalar>
Recovery<Scalar> anchor_topics(Counts<Scalar> counts, const FitOptions& options, const StageHook& on_stage,
                               FitReport& report) {
  on_stage(Stage::cooccurrence);
  report.rounded_counts = !counts.is_integral();
  if (report.rounded_counts) {
    counts = rounded_up(counts);
  }
  if (options.anchors.empty() && std::ranges::max(counts.lengths()) < 2) {
    return {};
  }
  Cooccurrence<Scalar> q(counts, {.execution = options.execution});
  check_anchors(q.word_probabilities(), options.anchors);

  on_stage(Stage::projection);
  const ProjectionOptions projection{.seed = options.seed};
  if (options.rectification == Rectification::dense) {
    q = rectify_dense(q, options.topics, {.projection = projection});
  }
  const LowRankCooccurrence<Scalar> projected = options.rectification == Rectification::low_rank
                                                    ? rectify(q, options.topics, {.projection = projection})
                                                    : project(q, options.topics, projection);

  on_stage(Stage::anchors);
  report.anchors = fast_anchor_words(projected, options.topics, {.given = options.anchors});
  if (report.anchors.empty()) {
    return {};
  }

  on_stage(Stage::recovery);
  Recovery<Scalar> recovery = recover_with(options.recovery, q, projected, report.anchors);
  report.recovered_words = recovery.recovered_words;
  report.converged_words = recovery.converged_words;
  report.singular_recovery = recovery.singular;
  return recovery;
}

/// The anchor topics, filled up with random ones. Word frequencies are mixed in because EM never moves a zero.
template <Real Scalar>
Recovery<Scalar> starting_topics(const Counts<Scalar>& counts, const FitOptions& options, const StageHook& on_stage,
                                 FitReport& report) {
  Recovery<Scalar> start;
  if (options.start == Start::anchors) {
    start = anchor_topics(counts, options, on_stage, report);
  }
  const Eigen::VectorXd background = counts.word_totals() * (fit_defaults::background_share / counts.tokens());
  start.phi *= static_cast<Scalar>(1 - fit_defaults::background_share);
  for (Index w = 0; w < start.phi.rows(); ++w) {
    start.phi.row(w).array() += static_cast<Scalar>(background[w]);
  }
  report.random_topics = options.topics - start.phi.cols();
  if (report.random_topics > 0) {
    const auto topics = static_cast<double>(options.topics);
    start.topic_probabilities *= static_cast<double>(start.phi.cols()) / topics;
    start.topic_probabilities.conservativeResizeLike(Eigen::VectorXd::Constant(options.topics, 1 / topics));
    start.phi.conservativeResize(counts.words(), options.topics);
    start.phi.rightCols(report.random_topics) = random_phi<Scalar>(counts.words(), report.random_topics, options.seed);
  }
  return start;
}

}  // namespace kedge::detail
