#pragma once

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "kedge/artm/leave_out_step.hpp"
#include "kedge/artm/m_step.hpp"
#include "kedge/artm/training.hpp"

namespace kedge::detail {

/// Chosen on splits inside the training documents of five corpora. Priors are in tokens.
namespace leave_out_defaults {
inline constexpr double phi_smoothing = 0.05;
/// What steadies training would blur the result.
inline constexpr double last_phi_smoothing = 0.005;
/// The mean of the prior on Theta, whose shape is learned, and the least share of that for a topic.
inline constexpr double theta_smoothing = 0.05;
inline constexpr double least_prior_share = 1e-3;
/// A non-zero has drawn its word toward its topics by more than its own count, through all the passes before.
inline constexpr double word_share = 1.5;
/// Counts move this many times as far as EM says, which saves passes.
inline constexpr double relaxation = 1.5;
inline constexpr int finishing_passes = 3;
/// On average. Below this `fit` chooses plain EM.
inline constexpr Index least_documents_a_word = 3;
/// In log-likelihood a token.
inline constexpr double tolerance = 6e-3;
inline constexpr double random_start_tolerance = 1e-3;
/// And a document. Long ones go on gaining from passes that each token hardly shows.
inline constexpr double document_tolerance = 1.2;
}  // namespace leave_out_defaults

template <Real Scalar>
struct LeaveOutPlan {
  /// Its tolerance is the gain at which the finishing passes begin.
  ArtmOptions options;
  /// The passes after which it must have finished.
  int passes;
  /// Regularizers of Phi with the smoothing above: for every pass but the last, and for that one and the model.
  Policies<Scalar> policies;
  Policies<Scalar> last_policies;
  /// Added to the learned prior on Theta.
  Row<double> fixed_prior;
};

/// The default engine of `fit`. Plain EM lets each token vote for the topics that it has itself raised, and so overfits
/// within ten passes. This one leaves a token out of the counts that decide its topic, as a Gibbs sampler does, but
/// keeps expectations in place of samples:
///
///  1. One plain pass gives counts to leave tokens out of.
///  2. Main passes leave them out of Phi and Theta, and learn the prior on Theta, until the gain is small.
///  3. Finishing passes leave them out of Theta alone, which gives rare words back their topics.
template <Real Scalar>
class LeaveOutEm {
 public:
  LeaveOutEm(const Collection<Scalar>& corpus, Matrix<Scalar> phi, LeaveOutPlan<Scalar> plan)
      : plan_(std::move(plan)),
        token_(token_weight(corpus.census())),
        weights_(weights_in_order(plan_.options.modality_weights, corpus.vocabulary())),
        corpus_(weighted(corpus, plan_.options.modality_weights)),
        phi_(checked_topics("phi", std::move(phi), EmptyTopics::refuse, modality_ids_of(corpus.vocabulary()))),
        step_(corpus_, phi_.cols(), plan_.options.execution),
        sizes_(Matrix<double>::Zero(modality_ids_of(corpus.vocabulary()).count, phi_.cols())),
        prior_(Row<double>::Constant(phi_.cols(), mean_prior())),
        last_main_pass_(plan_.passes - std::min(leave_out_defaults::finishing_passes, plan_.passes / 3)),
        last_pass_(plan_.passes),
        counts_(phi_.rows(), phi_.cols()),
        spare_(phi_.rows(), phi_.cols()) {
    weights_.resize(to_size(sizes_.rows()), 1);
  }

  PassReport make_pass() {
    const int pass = static_cast<int>(history_.size()) + 1;
    const bool is_main = pass > 1 && pass <= last_main_pass_;
    const LeaveOutTotals totals = expect(pass == 1, is_main);
    const Index emptied_topics = maximise(pass);
    history_.push_back({.pass = pass,
                        .log_likelihood = totals.likelihood.log,
                        .perplexity = totals.likelihood.perplexity(),
                        .zero_probabilities = totals.likelihood.zeros,
                        .emptied_topics = emptied_topics});
    if (is_main) {
      learn_prior(totals.uses);
      watch_gain(pass, totals.left_out.log / totals.likelihood.tokens);
    }
    return history_.back();
  }

  [[nodiscard]] const std::vector<PassReport>& history() const { return history_; }
  [[nodiscard]] bool has_converged() const { return std::ssize(history_) == last_pass_ && last_pass_ < plan_.passes; }

  /// Ends the main passes early. Returns how many more it takes to finish.
  int begin_finishing() {
    const auto passes = static_cast<int>(history_.size());
    last_main_pass_ = std::min(last_main_pass_, passes);
    last_pass_ = std::min(last_pass_, passes + leave_out_defaults::finishing_passes);
    return last_pass_ - passes;
  }

  /// Gives back the memory of training, and makes the model. `report` may tell how the topics were started.
  [[nodiscard]] Model<Scalar> finish(FitReport report, std::vector<TopicInfo> topics) && {
    spare_ = {};
    SeenCounts<Scalar> seen;
    if (!history_.empty()) {
      seen = seen_counts(counts_.by_word, corpus_.vocabulary(), plan_.last_policies, plan_.options);
    }
    counts_.by_word = {};
    report.passes = history_;
    report.leave_one_out = history_.size() > 1;  // the first pass is plain
    count_as_seen(corpus_, report);
    Matrix<Scalar> phi = std::exchange(phi_, {}).unpadded();
    return make_model(std::move(phi), corpus_.vocabulary(), counts_.by_topic, plan_.last_policies, plan_.options,
                      static_cast<int>(history_.size()), std::move(report), std::move(topics), std::move(seen));
  }

  void transfer(Archive& archive) {
    archive(history_, phi_, counts_.by_word, sizes_, prior_, last_main_pass_, last_pass_, likelihood_, gain_);
    step_.transfer(archive);
  }

 private:
  using Padded = PaddedMatrix<Scalar>;

  [[nodiscard]] double mean_prior() const { return token_ * leave_out_defaults::theta_smoothing; }

  /// Leaves the new n_wt in `spare_`.
  LeaveOutTotals expect(bool is_plain, bool is_main) {
    const Matrix<double> inverse_sizes = safe_inverse<Scalar>(sizes_);
    const Padded cost(leave_out_defaults::word_share * inverse_sizes);
    Padded least_phi(token_ * leave_out_defaults::phi_smoothing * inverse_sizes);
    const Padded alpha(prior_ + plan_.fixed_prior);
    typename LeaveOutStep<Scalar>::Call call{phi_, alpha, {}, is_plain ? 2 : 1};
    for (Index m = 0; m < sizes_.rows(); ++m) {
      least_phi.row(m) *= static_cast<Scalar>(at(weights_, m));
      call.left_out.push_back({is_main ? cost.data(m) : nullptr, least_phi.data(m), alpha.data(),
                               static_cast<Scalar>(is_plain ? 0 : token_ * at(weights_, m))});
    }
    return step_.run(call, spare_);
  }

  /// Returns the topics emptied.
  Index maximise(int pass) {
    const bool is_last = pass == last_pass_;
    counts_.move_toward(plan_.options.execution, spare_, pass == 1 || is_last ? 1 : leave_out_defaults::relaxation);
    PhiOutcome outcome = PhiStep(phi_, counts_, corpus_.vocabulary(), plan_.options, pass)
                             .run((is_last ? plan_.last_policies : plan_.policies).regularizers, spare_);
    std::swap(phi_, spare_);
    sizes_ = std::move(outcome.sums);
    // No token is part of a frozen topic.
    for (const Index topic : plan_.options.frozen_topics) {
      sizes_.col(topic).setZero();
    }
    return outcome.emptied_topics;
  }

  /// Only its shape is learned. Its size would fall to nothing, since one token is too little to leave out for that.
  void learn_prior(const Row<double>& uses) {
    const Row<double> own = uses * prior_ / (prior_ + plan_.fixed_prior);
    if (own.sum() > 0) {
      prior_ = mean_prior() * (own / own.mean()).max(leave_out_defaults::least_prior_share);
    }
  }

  /// A growing gain, however small, is the plateau after a random start.
  void watch_gain(int pass, double likelihood) {
    const double gain = likelihood - std::exchange(likelihood_, likelihood);
    const bool is_known = pass >= std::max(1, plan_.policies.regularizers.roles().steady_from) + 3;
    if (const double earlier = std::exchange(gain_, gain);
        is_known && plan_.options.tolerance > 0 && gain < plan_.options.tolerance && gain <= earlier) {
      begin_finishing();
    }
  }

  LeaveOutPlan<Scalar> plan_;
  double token_;
  std::vector<double> weights_;
  Collection<Scalar> corpus_;
  Padded phi_;
  LeaveOutStep<Scalar> step_;
  /// What each topic's counts were divided by to give Phi, modalities x topics.
  Matrix<double> sizes_;
  Row<double> prior_;
  int last_main_pass_;
  int last_pass_;
  double likelihood_ = 0;
  double gain_ = 0;
  std::vector<PassReport> history_;
  WordCounts<Scalar> counts_;
  Padded spare_;
};

}  // namespace kedge::detail
