#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "kedge/fit/fitting.hpp"

namespace kedge::detail {

/// Fits one corpus at many sizes from one projection of Q, whose leading columns are the projection to any lower rank.
/// Each size still finds its own anchors: the first few of a larger search would fit worse. Any upper levels are fitted
/// once.
template <Real Scalar>
class SharedStart {
 public:
  /// It projects for `expected` topics at once, and again only if it is asked for more. At 0, each size has a start of
  /// its own.
  SharedStart(const Corpus<Scalar>& corpus, FitOptions options, Index expected)
      : corpus_(corpus), options_(std::move(options)), expected_(expected) {
    options_.execution = resolve(options_.execution);
  }

  [[nodiscard]] Model<Scalar> fit(Index topics, FitExtras<Scalar> extras) {
    if (!options_.upper_levels.empty()) {
      extras.on_stage(Stage::upper_levels);
      parent_ = Fitting<Scalar>::fit_upper_levels(corpus_, options_, extras.parent);
      options_.upper_levels = {};
      options_.upper_guides = {};
    }
    extras.parent = parent_ ? parent_ : extras.parent;
    FitOptions options = options_;
    options.topics = topics;
    AnchorTopics<Scalar> anchored = can_share(topics) ? find(topics, extras) : AnchorTopics<Scalar>();
    const FitReport report{.anchors = anchored.anchors,
                           .recovered_words = anchored.recovery.recovered_words,
                           .converged_words = anchored.recovery.converged_words,
                           .rounded_counts = corpus_.census().fractional_counts > 0,
                           .anchor_sample = sampled_documents_};
    const FoundTopics<Scalar> found{std::move(anchored.recovery), report};
    return Fitting<Scalar>::fit(corpus_, options, std::move(extras), report.anchors.empty() ? nullptr : &found);
  }

 private:
  /// Any other start is left to `fit`.
  [[nodiscard]] bool can_share(Index topics) const {
    return expected_ > 0 && options_.start == Start::anchors && options_.guides.empty() &&
           options_.hidden_guides.empty() && options_.anchors.empty() && options_.recovery == RecoveryMethod::l2 &&
           options_.rectification == Rectification::none && topics <= fit_defaults::most_topics_at_once;
  }

  /// Nothing, unless the data have an anchor for every topic.
  AnchorTopics<Scalar> find(Index topics, const FitExtras<Scalar>& extras) {
    const StageHook& on_stage = extras.on_stage;
    if (topics > rank_) {
      rank_ = std::min(topics <= expected_ ? expected_ : 2 * topics, fit_defaults::most_topics_at_once);
      project_q(on_stage);
    }
    if (!projected_ || projected_->rank() < topics) {
      return {};
    }
    const Embedding<Scalar>& whole = embedding_of(*projected_);
    PaddedMatrix<Scalar> points(corpus_.words(), topics);
    for (Index w = 0; w < points.rows(); ++w) {
      std::copy_n(whole.points.data(w), topics, points.data(w));
    }
    const LowRankCooccurrence<Scalar> q(
        {whole.execution, whole.statistics, whole.eigenvalues.head(topics), std::move(points)});
    on_stage(Stage::anchors);
    const std::vector<Anchor> anchors = fast_anchor_words(q, topics);
    if (std::ssize(anchors) < topics) {
      return {};
    }
    on_stage(Stage::recovery);
    const FeatureSet features = features_of(options_, {}) | features_of(extras.policies);
    return {recover_l2(q, anchors, fit_defaults::recovery(leaves_tokens_out(features, corpus_.census()))), anchors};
  }

  void project_q(const StageHook& on_stage) {
    on_stage(Stage::cooccurrence);
    Collection<Scalar> counts =
        without_common_factor(whole_counts_of(corpus_, words_in_q(corpus_.vocabulary(), corpus_.words(), {})));
    ProjectionOptions projection = fit_defaults::projection(rank_, options_.seed);
    sampled_documents_ = 0;
    if (const double share = enough_for_anchors(counts, rank_); share < 1) {
      counts = sample_of(counts, share, options_.seed);
      sampled_documents_ = counts.census().documents;
      projection.oversampling = std::max(projection.oversampling, rank_ / 4);
    }
    projected_.reset();
    if (counts.census().paired_documents > 0) {
      const Cooccurrence<Scalar> q(counts_operator(options_.execution, counts, Weighting::length));
      on_stage(Stage::projection);
      projected_ = project(q, rank_, projection);
    }
  }

  Collection<Scalar> corpus_;
  FitOptions options_;
  Index expected_;
  Index rank_ = 0;
  Index sampled_documents_ = 0;
  std::optional<LowRankCooccurrence<Scalar>> projected_;
  std::optional<Model<Scalar>> parent_;
};

}  // namespace kedge::detail
