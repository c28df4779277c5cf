#pragma once

#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "kedge/anchors/fast_anchor_words.hpp"
#include "kedge/anchors/recover_kl.hpp"
#include "kedge/anchors/recover_l2.hpp"
#include "kedge/anchors/recover_original.hpp"
#include "kedge/anchors/rectify.hpp"
#include "kedge/fit/options.hpp"
#include "kedge/model/report.hpp"

namespace kedge::detail {

/// The words that Q is made of: the main modality, and any given anchors from others. Mixing modalities would break the
/// rank of Q, since their shares differ between documents; EM fits the rest in its first pass.
inline std::vector<bool> words_in_q(const Vocabulary& vocabulary, Index words, const std::vector<Anchor>& given) {
  std::vector<bool> is_used = is_in_main_modality(vocabulary, words);
  for (const Anchor& anchor : given) {
    for (const Index word : anchor.words) {
      require(word >= 0 && word < words, "anchor words must be from 0 to ", words - 1, ", got ", word);
      at(is_used, word) = true;
    }
  }
  return is_used;
}

/// Whole counts that were all multiplied by one number would make each word seem to co-occur with itself.
template <Real Scalar>
Collection<Scalar> without_common_factor(const Collection<Scalar>& counts) {
  const Census& census = counts.census();
  std::int64_t factor = 0;
  for (Index w = 0; w < counts.words(); ++w) {
    factor = std::gcd(factor, std::llround(census.word_totals[w]));
  }
  if (factor <= 1) {
    return counts;
  }
  const Collection<Scalar> divided =
      counts.changed([factor](WordId /*word*/, double count) { return count / static_cast<double>(factor); });
  // Documents that only repeat one word must not lose their pairs, if they are most of what there is.
  const bool is_sound =
      divided.census().fractional_counts == 0 && 2 * divided.census().paired_documents > census.paired_documents;
  return is_sound ? divided : counts;
}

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

/// As many topics as the data have anchors for, up to `topics`, which may be none. Those of `given` come first.
template <Real Scalar>
Recovery<Scalar> anchor_topics(const Collection<Scalar>& corpus, Index topics, const std::vector<Anchor>& given,
                               const FitOptions& options, const StageHook& on_stage, FitReport& report) {
  on_stage(Stage::cooccurrence);
  report.rounded_counts = corpus.census().fractional_counts > 0;
  const Collection<Scalar> counts =
      without_common_factor(whole_counts_of(corpus, words_in_q(corpus.vocabulary(), corpus.words(), given)));
  if (given.empty() && counts.census().paired_documents == 0) {
    return {};
  }
  Cooccurrence<Scalar> q(counts_operator(options.execution, counts, Weighting::length));
  const Eigen::VectorXd probabilities = q.word_probabilities();
  for (const Anchor& anchor : given) {
    for (const Index word : anchor.words) {
      require(probabilities[word] > 0, "the word ", excerpt(corpus.vocabulary().label(word)),
              " cannot be an anchor or a seed, as it never co-occurs with any word");
    }
  }
  check_anchors(probabilities, given);

  on_stage(Stage::projection);
  const ProjectionOptions projection{.seed = options.seed};
  if (options.rectification == Rectification::dense) {
    q = rectify_dense(q, topics, {.projection = projection});
  }
  const LowRankCooccurrence<Scalar> projected = options.rectification == Rectification::low_rank
                                                    ? rectify(q, topics, {.projection = projection})
                                                    : project(q, topics, projection);

  on_stage(Stage::anchors);
  report.anchors = fast_anchor_words(projected, topics, {.given = given});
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

}  // namespace kedge::detail
