#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/core/types.hpp"
#include "kedge/model/anchor.hpp"

namespace kedge {

/// These figures test the five conditions under which regularized EM converges (Irkhin's thesis). The conditions must
/// hold from some pass on. The third is that no word of a document has probability 0, which
/// `PassReport::zero_probabilities` tests.
struct Diagnostics {
  /// The log-likelihood L plus the regularizers' value R, at the state whose likelihood the pass reports.
  double objective = 0;
  /// How many entries of Phi and Theta are positive after the pass, though their count was zero. The first condition,
  /// that zeros persist, holds if there are none.
  Index revived_entries = 0;
  /// The smallest positive entry after the pass. The second condition holds if it stays away from zero.
  double least_entry = 1;
  /// Each topic and document has a largest entry of counts plus terms, and this is the least of those. The fourth
  /// condition, that nothing empties, holds if it stays away from zero.
  double least_peak = 0;
  /// EM's lower bound changed by this much, and the fifth condition holds if that is not negative. It is minus infinity
  /// if the entry of a positive count became zero.
  double bound_gain = 0;

  /// Compares all the fields.
  bool operator==(const Diagnostics&) const = default;
};

/// What one pass of EM over the corpus found.
struct PassReport {
  /// Passes are counted from 1, and the count goes on across resumed runs.
  int pass = 0;
  /// Whether the pass used `FastLoss`. Such a pass has no likelihood, and its perplexity is infinite.
  bool fast = false;
  /// The log-likelihood of the training documents, under the Phi that the pass started from. In whole passes that
  /// leave tokens out, each document is scored by Phi as the documents before it have moved it.
  double log_likelihood = -std::numeric_limits<double>::infinity();
  /// The value exp(-log_likelihood / tokens) for the training documents. Lower is better.
  double perplexity = std::numeric_limits<double>::infinity();
  /// How many non-zeros had p(word | document) = 0. EM skips them, and the likelihood charges them
  /// `probability_floor`.
  Index zero_probabilities = 0;
  /// The regularizers left this many topics with nothing positive, so those took their unregularized counts.
  Index emptied_topics = 0;
  /// The regularizers left this many non-empty documents with nothing positive, so those took their unregularized
  /// counts.
  Index emptied_documents = 0;

  /// Pruning set this many positive counts to zero.
  Index pruned_entries = 0;
  /// These figures are present only if `diagnose` was switched on and the pass was not fast.
  std::optional<Diagnostics> diagnostics{};

  /// Compares all the fields.
  bool operator==(const PassReport&) const = default;
};

/// Why training ended. Not converging is not an error.
enum class StopReason : std::uint8_t {
  /// No training has run.
  not_run,
  /// The passes gained so little that training stopped.
  converged,
  /// Training made all the passes that it was allowed.
  pass_limit,
  /// The observer asked for a stop.
  observer
};

/// Returns the reason in a few words, such as "reached the pass limit".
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
  /// The loss was not `LogLoss`.
  loss,
  /// Training was thetaless, so a document had no counts to leave a token out of.
  thetaless,
  /// Convergence diagnostics were asked for, and they describe plain EM.
  diagnostics,
  /// Words were in under three documents on average.
  rare_words,
  /// The first passes were fast ones. Only those passes were plain.
  fast_passes,
  /// Phi was pruned. Only the passes of pruning were plain.
  pruning,
  /// The documents had transactions, whose tokens cannot be left out one by one.
  transactions,
  /// A token functor decided the topics of the tokens.
  token_functors
};

/// Returns the reason as a sentence for a person to read.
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

/// How well a fit with categories predicted labels that it had not seen.
struct CrossValidation {
  /// Each category had this many labelled documents, not counting copies and empty ones. Each fifth of them was
  /// predicted from the other four.
  std::vector<Index> labelled_documents{};
  /// This share of them all got their label.
  double accuracy = 0;

  /// Compares all the fields.
  bool operator==(const CrossValidation&) const = default;
};

/// This records how a model came about. `Model::report()` returns it.
struct FitReport {
  /// Training ended for this reason.
  StopReason stop_reason = StopReason::not_run;
  /// Each pass of EM has an entry here, in order.
  std::vector<PassReport> passes{};
  /// Topic t started from `anchors[t]`, if that entry exists and has words.
  std::vector<Anchor> anchors{};
  /// How many topics started at random, either by choice or because the data support no more anchors.
  Index random_topics = 0;
  /// Recovery solved for this many words. If anchors were found in groups, a word counts once for each group.
  Index recovered_words = 0;
  /// How many of the recovered words met the solver's tolerance. Few do in `fit()`, which needs only a rough start.
  Index converged_words = 0;
  /// Whether some counts were fractional, so that anchors were found from counts rounded up. EM took the counts
  /// as they are.
  bool rounded_counts = false;
  /// How many training documents had no tokens.
  Index empty_documents = 0;
  /// Each topic has this share of the training tokens.
  std::vector<double> topic_shares{};
  /// The model was trained on this many documents.
  Index documents = 0;
  /// The model was trained on this many tokens, weighted by modality.
  double tokens = 0;
  /// Whether `recover_original()` met a singular system, and took its least-squares solution.
  bool singular_recovery = false;
  /// Whether Phi was fitted for inference in one step. An update goes on in the same way.
  bool thetaless = false;
  /// Each modality has this share of `tokens`.
  std::vector<double> modality_shares{};
  /// Whether the last fit or update left each token out of its own counts, in all the passes that
  /// `plain_reasons` do not name.
  bool leave_one_out = false;
  /// This part of `tokens` was never counted. An update was told, or assumed, that the model had seen it.
  double assumed_tokens = 0;
  /// These reasons made the last fit or update use plain EM where the options did not ask for it.
  std::vector<PlainReason> plain_reasons{};
  /// Whether Phi was fitted with one topic a document. An update goes on in the same way.
  bool one_topic = false;
  /// The average document of the fit had this many tokens of the main modality. It is 0 if that is not known.
  double mean_length = 0;
  /// Anchors were found within this many groups of documents, as is done for many topics. At 0 they were found all at
  /// once.
  Index anchor_groups = 0;
  /// Anchors were found in a random sample of this many documents. At 0 all the documents were used.
  Index anchor_sample = 0;
  /// A pass of the last fit or update tried about this many further topics for a non-zero. At 0 it tried all.
  Index shortlist = 0;
  /// The fit dealt its corpus into this many batches, and each pass but the last saw only three of them. At 0 every
  /// pass saw the whole corpus.
  Index dealt_batches = 0;
  /// The `FitOptions::tags`. The command keeps its flags for training here.
  std::map<std::string, std::string> tags{};
  /// If the topics are categories that were learned from labels, this column held those.
  std::string label_column{};
  /// If there were labels of two categories or more, this tells how well they were learned.
  std::optional<CrossValidation> validation{};

  /// Compares all the fields.
  bool operator==(const FitReport&) const = default;
};

/// Returns whether `FitOptions::one_topic` is worth trying. That is so if the fit did not use it, and the documents had
/// at most 16 tokens on average.
inline bool suggests_one_topic(const FitReport& report) {
  constexpr double longest = 16;  // about a sentence, without its stop words
  return !report.one_topic && report.mean_length > 0 && report.mean_length <= longest;
}

}  // namespace kedge
