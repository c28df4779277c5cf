#pragma once

#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "kedge/anchors/anchor_rows.hpp"
#include "kedge/anchors/counts_operator.hpp"
#include "kedge/anchors/fast_anchor_words.hpp"
#include "kedge/anchors/recover_kl.hpp"
#include "kedge/anchors/recover_l2.hpp"
#include "kedge/anchors/recover_original.hpp"
#include "kedge/anchors/rectify.hpp"
#include "kedge/artm/plan/method.hpp"
#include "kedge/corpus/blocks/deal.hpp"
#include "kedge/fit/options.hpp"
#include "kedge/fit/plan/defaults.hpp"
#include "kedge/fit/start/anchor_groups.hpp"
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
                              const LowRankCooccurrence<Scalar>& projected, const std::vector<Anchor>& anchors,
                              const RecoveryOptions& options) {
  switch (method) {
    case RecoveryMethod::kl:
      return recover_kl(q, anchors, options);
    case RecoveryMethod::original:
      return recover_original(q, anchors);
    default:
      return recover_l2(projected, anchors, options);
  }
}

/// Finds as many topics as the data have anchors for, which may be fewer than were asked for, or none.
template <Real Scalar>
class AnchorSearch {
 public:
  /// The topics of `given` come first. It tells `on_stage` of its stages, but not of those within groups.
  AnchorSearch(const FitOptions& options, const RecoveryOptions& recovery, std::vector<Anchor> given,
               StageHook on_stage)
      : options_(options), recovery_(recovery), given_(std::move(given)), on_stage_(std::move(on_stage)) {}

  /// A sample's Q has more negative eigenvalues, for which the projection would otherwise have to start again.
  void expect_sample(Index topics) { least_oversampling_ = takes_groups(topics) ? 0 : topics / 4; }

  /// Options that name a part of the published method get that method.
  [[nodiscard]] bool takes_groups(Index topics) const {
    return topics > fit_defaults::most_topics_at_once && 2 * std::ssize(given_) < topics &&
           options_.recovery == RecoveryMethod::l2 && options_.rectification == Rectification::none;
  }

  /// `sample` is some or all of `counts`. Given anchors need all, as they may be rare.
  [[nodiscard]] AnchorTopics<Scalar> find(const Collection<Scalar>& counts, const Collection<Scalar>& sample,
                                          Index topics, const std::vector<bool>& is_taken) const {
    const Collection<Scalar>& first = given_.empty() ? sample : counts;
    if (!takes_groups(topics)) {
      return at_once(first, topics, is_taken);
    }
    const Index given = std::ssize(given_);
    const AnchorTopics<Scalar> coarse =
        at_once(first, given + (topics - given) / fit_defaults::topics_a_group + 1, is_taken);
    if (coarse.anchors.empty()) {
      return {};
    }
    const AnchorSearch within(options_, recovery_, {}, [](Stage) {});
    const auto find_in = [&](const Collection<Scalar>& group, Index share, const std::vector<bool>& taken) {
      // Documents that hardly divide would be divided again without end.
      return 4 * share > 3 * topics ? within.at_once(group, share, taken) : within.find(group, group, share, taken);
    };
    return TopicsWithinGroups<Scalar>(options_.execution, sample, coarse, given).find(topics, is_taken, find_in);
  }

 private:
  [[nodiscard]] AnchorTopics<Scalar> at_once(const Collection<Scalar>& counts, Index topics,
                                             const std::vector<bool>& is_taken) const {
    if (given_.empty() && counts.census().paired_documents == 0) {
      return {};
    }
    std::vector<Anchor> given = given_;
    Cooccurrence<Scalar> q = cooccurrence(counts, is_taken, given);

    on_stage_(Stage::projection);
    ProjectionOptions projection = fit_defaults::projection(std::max(topics, options_.topics), options_.seed);
    projection.oversampling = std::max(projection.oversampling, least_oversampling_);
    if (options_.rectification == Rectification::dense) {
      q = rectify_dense(q, topics, {.projection = projection});
    }
    const LowRankCooccurrence<Scalar> projected = options_.rectification == Rectification::low_rank
                                                      ? rectify(q, topics, {.projection = projection})
                                                      : project(q, topics, projection);

    on_stage_(Stage::anchors);
    const Index least_documents = std::ranges::count(is_taken, true) > 0 ? 1 : 0;
    const std::vector<Anchor> anchors =
        fast_anchor_words(projected, topics, {.min_documents = least_documents, .given = given});
    if (anchors.empty()) {
      return {};
    }

    on_stage_(Stage::recovery);
    return {recover_with(options_.recovery, q, projected, anchors, recovery_), anchors};
  }

  /// It has the words that are taken in no documents, so that they are no candidates. A word that meets no other
  /// is taken out of its `given` anchor.
  [[nodiscard]] Cooccurrence<Scalar> cooccurrence(const Collection<Scalar>& counts, const std::vector<bool>& is_taken,
                                                  std::vector<Anchor>& given) const {
    Operator<Scalar> q = counts_operator(options_.execution, counts, Weighting::length);
    for (Anchor& anchor : given) {
      const std::vector<Index> words = anchor.words;
      std::erase_if(anchor.words, [&](Index word) { return q.statistics.probabilities[word] <= 0; });
      if (anchor.words.empty() && !words.empty()) {
        fail("the word ", excerpt(counts.vocabulary().label(words.front())),
             " cannot be an anchor or a seed, as it never co-occurs with any word");
      }
    }
    check_anchors(q.statistics.probabilities, given);
    for (Index w = 0; w < counts.words(); ++w) {
      at(q.statistics.frequencies, w) *= at(is_taken, w) ? 0 : 1;
    }
    return Cooccurrence<Scalar>(std::move(q));
  }

  const FitOptions& options_;
  RecoveryOptions recovery_;
  std::vector<Anchor> given_;
  StageHook on_stage_;
  Index least_oversampling_ = 0;
};

/// The anchor stage of `fit`. Groups are held in memory, so they come from a sample even where it is not allowed one.
template <Real Scalar>
Recovery<Scalar> anchor_topics(const Collection<Scalar>& corpus, Index topics, const std::vector<Anchor>& given,
                               const FitOptions& options, const Method& training, const StageHook& on_stage,
                               FitReport& report) {
  on_stage(Stage::cooccurrence);
  report.rounded_counts = corpus.census().fractional_counts > 0;
  const Collection<Scalar> counts =
      without_common_factor(whole_counts_of(corpus, words_in_q(corpus.vocabulary(), corpus.words(), given)));
  AnchorSearch<Scalar> search(options, fit_defaults::recovery(training.em.leave_one_out), given, on_stage);
  const double share = enough_for_anchors(counts, topics);
  const bool samples = share < 1 && (search.takes_groups(topics) || (training.pace == Pace::dealt && given.empty()));
  const Collection<Scalar> sample = samples ? sample_of(counts, share, options.seed) : counts;
  if (samples) {
    search.expect_sample(topics);
  }

  AnchorTopics<Scalar> found = search.find(counts, sample, topics, std::vector<bool>(to_size(corpus.words())));
  report.anchors = std::move(found.anchors);
  report.anchor_groups = found.groups;
  report.anchor_sample = samples ? sample.census().documents : 0;
  report.recovered_words = found.recovery.recovered_words;
  report.converged_words = found.recovery.converged_words;
  report.singular_recovery = found.recovery.singular;
  return std::move(found.recovery);
}

}  // namespace kedge::detail
