#pragma once

// The numbers that EM takes when a user gives none. They were chosen on splits inside the training documents of five
// corpora. Priors are in tokens.

#include <algorithm>
#include <cmath>
#include <vector>

#include "kedge/artm/engine/phase.hpp"
#include "kedge/artm/plan/scale.hpp"

namespace kedge::detail::em_defaults {

inline constexpr int max_passes = 500;
/// Inner steps of plain EM where Theta is kept between passes.
inline constexpr int plain_steps = 2;
/// It takes so many normal passes to undo what fast ones do to the topics.
inline constexpr int passes_after_fast = 10;

/// Topics and documents drift together, and that drift goes faster if shares overshoot. From 2 on, a share that would
/// settle in one step swings for ever.
inline constexpr double overshoot = 1.8;
/// A dealt document has far to go in a few steps.
inline constexpr double dealt_overshoot = 2.5;
/// Online and in an update, a document settles alone, in a few steps.
inline constexpr double online_overshoot = 1.3;
/// Training begins warm, so that no token settles in the first topic that it meets. What it has more of then falls to
/// nothing over these passes: the least prior on Theta, and how much of a count is left out of Phi. Shares swing too.
inline constexpr int cooling_passes = 6;
inline constexpr double warm_prior_factor = 12;
inline constexpr double warm_word_share = 2.5;
inline constexpr double warm_overshoot = 3;
/// The last pass leaves less out of Phi, which gives rare words back their topics.
inline constexpr double closing_word_share = 0.8;
/// An update sees a document only once, so it adds the counts to Phi instead. That gives rare words their topics.
inline constexpr double new_word_share = -1.5;
/// On average. Below this, EM is plain.
inline constexpr Index least_documents_a_word = 3;

/// From anchors, plain EM's held-out perplexity is best about where the training gain falls below 1% a pass, and it
/// overfits after that. Random topics have much further to go.
inline double tolerance(bool leaves_out, bool has_random_topics) {
  if (leaves_out) {
    return has_random_topics ? 1e-3 : anchored_tolerance;
  }
  return has_random_topics ? 2e-4 : 1e-2;
}

/// The occurrences that a word has in a topic, on average. Priors on Phi follow it.
inline double mean_count(const Scale& scale, Index modality, Index topics) {
  return scale.occurrences(modality) / std::max(1.0, at(scale.words, modality)) / static_cast<double>(topics);
}

/// Noise costs the likelihood about the same for each entry of Phi, however many tokens there are. So the more tokens
/// an entry has, the smaller is the gain for a token that is still worth a pass.
inline double leave_out_tolerance(double tolerance, const Scale& scale, Index topics) {
  return tolerance * std::min(4.0, 1 / mean_count(scale, scale.main_modality, topics));
}

/// Below so many tokens an entry, noise hides all that passes after the first main one could gain.
inline constexpr double thin_count = 3;

/// With one topic a document, so many ordinary passes give the start. More would settle on the topics of mixtures.
inline constexpr int starting_passes = 3;
/// Its own early passes weigh a document's evidence as if it had at most this many tokens, so that
/// it can still change its topic. Long documents get more, to tell apart topics that differ little.
inline double exploring_evidence(double mean_length) { return std::max(3.0, mean_length / 5); }
/// They then settle with so many times that.
inline constexpr double settling_factor = 2;
inline constexpr double settling_tolerance = 2e-4;
inline constexpr int least_settling_passes = 3;

/// A topic that has many documents moves slowly, through passes that gain very little.
inline double exploring_tolerance(const Scale& scale, Index topics) {
  return std::clamp(0.03 * static_cast<double>(topics) / scale.documents, 2e-5, 5e-4);
}

inline double usual_alpha(Index topics) { return std::min(0.1, 10 / static_cast<double>(topics)); }

/// What the finished model is smoothed by. Counts with tokens left out are smooth already, and need little.
inline Priors priors(const Scale& scale, Index topics, bool leaves_out) {
  Priors priors{Matrix<double>(scale.modalities(), topics),
                Row<double>::Constant(topics, scale.token * usual_alpha(topics))};
  for (Index m = 0; m < scale.modalities(); ++m) {
    const double beta = leaves_out ? std::clamp(0.003 * mean_count(scale, m, topics), 1e-5, 0.005) : 0.01;
    priors.phi.row(m).setConstant(scale.token * at(scale.weights, m) * beta);
  }
  return priors;
}

/// The least that steadies leave-out training, in occurrences. An update takes just this, since a prior that followed
/// the corpus would make the result turn on how the documents are divided into calls.
inline double least_beta(Index topics) { return std::min(0.05, 4 / static_cast<double>(topics)); }

/// What steadies leave-out training. The prior on Theta is only a floor under the one that is learned. That on Phi
/// follows the non-zeros, since a word that recurs within a document tells little more.
inline Priors least_priors(const Scale& scale, Index topics) {
  const double alpha = usual_alpha(topics) / 4;
  Priors priors{Matrix<double>(scale.modalities(), topics),
                Row<double>::Constant(topics, at(scale.occurrence, scale.main_modality) * alpha)};
  for (Index m = 0; m < scale.modalities(); ++m) {
    const double nonzeros = at(scale.nonzeros, m) / std::max(1.0, at(scale.words, m)) / static_cast<double>(topics);
    const double beta = std::clamp(0.16 * std::pow(nonzeros, 0.75), least_beta(topics), 0.5);
    priors.phi.row(m).setConstant(scale.weighted_occurrence(m) * beta);
  }
  return priors;
}

/// The topics that a step offers places to, or 0 for all.
inline Index shortlist(Index topics) { return topics >= 2048 ? 1024 : 0; }

/// A large corpus is dealt into batches. Passes over a few of them find the topics, with this weight on the last batch.
inline constexpr Index batches_a_pass = 3;
inline constexpr double last_batch_weight = 0.7;
/// Dealt passes need not get as far as whole ones do, since the last makes many more M-steps.
inline constexpr double dealt_tolerance_factor = 2;
/// A dealt document gets only a few steps from a uniform theta. That smooths Phi already, so it takes the prior of a
/// corpus of this share of the size.
inline constexpr double dealt_prior_share = 0.4;

/// The batches to deal a corpus into, or 0 if it is too small to gain by that. Each must have enough of every topic to
/// be a fair sample, and enough non-zeros to be worth an M-step.
inline Index dealt_batches(const Census& census, Index topics) {
  constexpr double least = 6;
  constexpr double most = 256;
  const auto k = static_cast<double>(topics);
  const auto words = static_cast<double>(census.word_totals.size());
  const double batches = std::min(static_cast<double>(census.nonzeros) / std::max({5e3 * k, 10 * words, 3e5}),
                                  static_cast<double>(census.documents - census.empty_documents) / (50 * k));
  return batches < least ? 0 : static_cast<Index>(std::min(batches, most));
}

/// Inner steps for a document whose shares are not kept. The more tokens it has, the slower its topics settle.
inline int batch_steps(const Scale& scale) {
  return static_cast<int>(std::clamp(std::round(0.5 * std::sqrt(scale.length())), 5.0, 10.0));
}

/// For inference. With the column for all other topics, it makes the widest row that the kernels take in one strip.
inline Index inference_shortlist(Index topics) { return topics > 128 ? 127 : 0; }

/// For each modality, how much of a non-zero is left out of its document: one occurrence, but of a heavy label no more
/// than half a document. Its share is only estimated, and the error would outweigh all the words.
inline std::vector<double> left_out_tokens(const Scale& scale) {
  const double most = scale.weighted_occurrence(scale.main_modality) * std::max(1.0, scale.length() / 2);
  std::vector<double> tokens(to_size(scale.modalities()));
  for (Index m = 0; m < scale.modalities(); ++m) {
    at(tokens, m) = std::min(scale.weighted_occurrence(m), most);
  }
  return tokens;
}

}  // namespace kedge::detail::em_defaults
