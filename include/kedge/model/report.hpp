#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "kedge/core/types.hpp"
#include "kedge/model/anchor.hpp"

namespace kedge {

/// The conditions under which regularized EM converges (Irkhin's thesis). They must hold from some pass on. The third,
/// that no word of a document has probability 0, is `PassReport::zero_probabilities` = 0.
struct Diagnostics {
  /// L + R, at the state whose likelihood the pass reports.
  double objective = 0;
  /// 1: zeros persist. Entries of Phi and Theta that are positive after the pass though their count was zero.
  Index revived_entries = 0;
  /// 2: no entry creeps toward zero. The smallest positive one after the pass.
  double least_entry = 1;
  /// 4: nothing empties. The least, over topics and documents, of the largest entry of n + r.
  double least_peak = 0;
  /// 5: EM's lower bound does not fall. Its change; minus infinity if a positive count's entry became zero.
  double bound_gain = 0;

  bool operator==(const Diagnostics&) const = default;
};

/// What one pass of EM over the corpus found.
struct PassReport {
  /// Counted from 1, and on across resumed runs.
  int pass = 0;
  /// A fast pass never computes p(w|d), so it has no likelihood and its perplexity is infinite.
  bool fast = false;
  /// Of the training documents, under the Phi that the pass started from.
  double log_likelihood = -std::numeric_limits<double>::infinity();
  double perplexity = std::numeric_limits<double>::infinity();
  /// Non-zeros with p(w|d) = 0. EM skips them; the likelihood charges them `probability_floor`.
  Index zero_probabilities = 0;
  /// Topics and non-empty documents that were left with nothing positive, and so took the fallback.
  Index emptied_topics = 0;
  Index emptied_documents = 0;

  /// Positive counts that pruning zeroed.
  Index pruned_entries = 0;
  /// Only if they were asked for, and the pass is not fast.
  std::optional<Diagnostics> diagnostics{};

  bool operator==(const PassReport&) const = default;
};

/// Why training ended. Not converging is no error.
enum class StopReason : std::uint8_t { not_run, converged, pass_limit, observer };

constexpr std::string_view to_string(StopReason reason) {
  switch (reason) {
    case StopReason::converged:
      return "converged";
    case StopReason::pass_limit:
      return "reached the pass limit";
    case StopReason::observer:
      return "stopped by the observer";
    default:
      return "not run";
  }
}

/// Why passes were made by plain EM, which fits worse than leaving tokens out does.
enum class PlainReason : std::uint8_t {
  loss,
  thetaless,
  diagnostics,
  rare_words,
  fast_passes,
  pruning,
  transactions,
  token_functors
};

constexpr std::string_view to_string(PlainReason reason) {
  constexpr std::array<std::string_view, 8> reasons{
      "EM was plain, as tokens can be left out only under the logarithmic loss",
      "EM was plain, as thetaless training has no counts of a document to leave a token out of",
      "EM was plain, as the convergence diagnostics describe plain EM",
      "EM was plain, as words are in under three documents on average, so leaving one out leaves little of it",
      "the fast passes were plain EM, as they never compute p(word | document)",
      "the passes of pruning were plain EM, as pruning's costs are those of the plain likelihood",
      "EM was plain, as the tokens of a transaction share a topic, and so cannot be left out one by one",
      "EM was plain, as a token functor decides the topics of tokens"};
  return reasons.at(static_cast<std::size_t>(reason));
}

/// How a model came about.
struct FitReport {
  StopReason stop_reason = StopReason::not_run;
  std::vector<PassReport> passes{};
  /// Topic t started from `anchors[t]`, if that exists and has words.
  std::vector<Anchor> anchors{};
  /// The topics that started at random: by choice, or because the data support no more anchors.
  Index random_topics = 0;
  /// The words that recovery solved for, and those of them that met its tolerance, once for each of any groups.
  Index recovered_words = 0;
  Index converged_words = 0;
  /// Some counts were fractional, so anchors were found from counts rounded up. EM took them as they are.
  bool rounded_counts = false;
  Index empty_documents = 0;
  /// Each topic's share of the training tokens.
  std::vector<double> topic_shares{};
  /// The size of the training corpus. Tokens are weighted by modality.
  Index documents = 0;
  double tokens = 0;
  /// The original Recover met a singular system, and took its least-squares solution.
  bool singular_recovery = false;
  /// Phi was fitted for inference in one step, and goes on so in an update.
  bool thetaless = false;
  /// Each modality's share of `tokens`.
  std::vector<double> modality_shares{};
  /// The last fit or update left each token out of its own counts, in all the passes that `plain_reasons` do not name.
  bool leave_one_out = false;
  /// The part of `tokens` that an update did not count, but was told or assumed that the model had seen.
  double assumed_tokens = 0;
  /// What made the last fit or update use plain EM where the options did not ask for it.
  std::vector<PlainReason> plain_reasons{};
  /// Phi was fitted with one topic a document, and goes on so in an update.
  bool one_topic = false;
  /// The occurrences of the main modality's words in a document of the fit, on average, or 0 if that is not known.
  double mean_length = 0;
  /// For many topics, anchors were found within this many groups of documents. At 0 they were found all at once.
  Index anchor_groups = 0;
  /// The documents of the random sample that they were found in, or 0 if it was all of them.
  Index anchor_sample = 0;
  /// The most topics that the last fit or update kept for a document, or 0 if it kept all.
  Index shortlist = 0;
  /// The batches that the fit dealt its corpus into, or 0. Each pass but the last then saw only three.
  Index dealt_batches = 0;

  bool operator==(const FitReport&) const = default;
};

/// Whether the documents were so short that `FitOptions::one_topic`, which the fit lacked, is worth trying.
inline bool suggests_one_topic(const FitReport& report) {
  constexpr double longest = 16;  // about a sentence, without its stop words
  return !report.one_topic && report.mean_length > 0 && report.mean_length <= longest;
}

}  // namespace kedge
