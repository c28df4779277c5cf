#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "kedge/core/simd/flush_denormals.hpp"
#include "kedge/corpus/modalities.hpp"
#include "kedge/inference/covariates.hpp"
#include "kedge/inference/document_em.hpp"
#include "kedge/inference/document_matcher.hpp"
#include "kedge/inference/shortlist_em.hpp"
#include "kedge/inference/token_em.hpp"

namespace kedge {

/// These settings say how a model finds the topics of a new document. They are saved with the model.
struct Inference {
  /// A document gets this many steps of EM, from a uniform theta. Raising it sharpens theta, at a cost in proportion.
  int steps = 50;
  /// Every step adds these numbers, one for each topic, to the document's counts n_td. Raising a number gives its topic
  /// a larger share: a positive one smooths, and a negative one sparses. Empty means zeros.
  std::vector<double> prior{};
  /// Each modality's counts are multiplied by its weight. Raising a weight gives that modality more say in theta.
  ModalityWeights modality_weights{};
  /// Switching this on gives each document a single topic, and theta is then the probability of each topic being that
  /// one. No steps are taken, and `prior` is added once.
  bool one_topic = false;
  /// With `one_topic`, one occurrence of a word has this weighted count. Raising it makes theta less sure.
  double token = 1;
  /// Above 0, most steps follow only this many of a document's topics, and treat the rest as one. The first two steps
  /// and the last follow all topics. Raising it is slower, and brings theta closer to the exact one. A call with
  /// regularizers uses no shortlist.
  Index shortlist = 0;
  /// The covariates multiply the positive entries of `prior` for each document. No shortlist is then used.
  Covariates covariates{};
  /// The counts of each type of transaction are multiplied by its weight. Raising a weight gives that type more say in
  /// theta.
  TransactionWeights transaction_weights{};

  /// Returns the settings that thetaless training fits Phi to. Theta is then the mean of p(topic | word) over the
  /// document's tokens.
  static Inference one_step() { return {.steps = 1}; }

  /// Compares all the fields.
  bool operator==(const Inference&) const = default;
};

/// This tells what a document's theta was based on.
enum class Evidence : std::uint8_t {
  /// Theta follows from the document's words.
  words,
  /// The document is empty, or no topic has any of its words. Theta is the prior's mean, or uniform without a prior.
  /// With `Inference::one_topic`, theta is the topics' shares.
  none,
  /// Sparsing left nothing positive, so theta is unregularized.
  emptied
};

namespace detail {

/// All that inference reads. Inferencers share it, and it keeps Phi alive for them.
template <Real Scalar>
struct InferencePlan {
  std::shared_ptr<const PaddedMatrix<Scalar>> phi;
  /// The first so many, as the rest are hidden.
  Index shown_topics;
  Kernels kernels;
  int steps;
  bool one_topic;
  double token;
  Index shortlist;
  int pass;
  Row<Scalar> prior;
  PaddedMatrix<Scalar> topic_counts;
  Terms<ThetaRow<Scalar>> terms;
  Vocabulary vocabulary;
  std::vector<double> modality_weights;
  TransactionWeights transaction_weights;
  TokenFunctors<Scalar> token_functors{};

  [[nodiscard]] ThetaTerms<Scalar> theta_terms() const {
    return {.functors = &terms, .prior = &prior, .topic_counts = &topic_counts, .pass = pass};
  }

  /// Calls `infer` with room for all the topics, and leaves in `theta` how those that are shown share their tokens.
  template <class Infer>
  Evidence infer_shown(std::span<Scalar> theta, std::vector<Scalar>& all, const Infer& infer) const {
    if (shown_topics == phi->cols()) {
      return infer(theta);
    }
    all.resize(to_size(phi->cols()));
    const Evidence evidence = infer(std::span(all));
    const double sum = std::accumulate(all.begin(), all.begin() + shown_topics, 0.0);
    for (std::size_t t = 0; t < theta.size(); ++t) {
      theta[t] =
          static_cast<Scalar>(sum > 0 ? static_cast<double>(all[t]) / sum : 1 / static_cast<double>(shown_topics));
    }
    return sum > 0 ? evidence : Evidence::none;
  }
};

}  // namespace detail

/// An inferencer finds the topics of one document at a time, and does not allocate once it is warm. Get one for each
/// thread from `Model::inferencer()`. It may outlive its model.
template <Real Scalar = float>
class Inferencer {
 public:
  /// @cond LIBRARY_ONLY
  explicit Inferencer(std::shared_ptr<const detail::InferencePlan<Scalar>> plan)
      : plan_(std::move(plan)), em_(plan_->kernels, *plan_->phi, plan_->theta_terms()) {
    if (plan_->one_topic) {
      posterior_.emplace(plan_->kernels, plan_->phi->cols(), plan_->theta_terms());
    } else if (plan_->shortlist > 0 && plan_->shortlist < plan_->phi->cols() && shortlist_steps() > 0 &&
               plan_->terms.empty()) {
      shortlist_.emplace(plan_->kernels, *plan_->phi, plan_->prior, plan_->shortlist);
    }
  }
  /// @endcond

  /// Writes the document's topic mixture to `theta`, which has an entry for each topic. Words may come in any order
  /// and may repeat. Those of a `Corpus` are matched as in `Model::transform()`. Regularizers see `id` as the
  /// document's number. `prior_factors` is its row of `Model::prior_factors`, or empty for the average prior. Costs
  /// O(steps * words * topics).
  Evidence infer(const Document<Scalar>& given, std::span<Scalar> theta, Index id = 0,
                 std::span<const Scalar> prior_factors = {}) {
    const Document<Scalar> document = matcher_.in_words_of(given, plan_->vocabulary, plan_->phi->rows());
    check(document, theta);
    detail::require(prior_factors.empty() || std::ssize(prior_factors) == plan_->phi->cols(), "prior_factors has ",
                    prior_factors.size(), " entries, but the model has ", plan_->phi->cols(), " topics");
    for (const Scalar factor : prior_factors) {
      detail::require_non_negative("prior_factors", static_cast<double>(factor));
    }
    const detail::FlushDenormals flush;
    return plan_->infer_shown(theta, all_topics_, [&](std::span<Scalar> all) {
      return posterior_ ? find_topic(*posterior_, weighted(document), all, id)
                        : find_mixture(weighted(document), all, id, prior_factors);
    });
  }

 private:
  using Shortlist = detail::ShortlistEm<Scalar>;

  [[nodiscard]] int shortlist_steps() const { return plan_->steps - Shortlist::steps_before - Shortlist::steps_after; }

  /// Over all topics. Returns whether the last step could be regularized.
  bool take_steps(int steps) {
    bool regularized = true;
    for (int step = 0; step < steps; ++step) {
      em_.expect(log_loss_);
      regularized = em_.maximise() > 0;
    }
    return regularized;
  }

  Evidence find_mixture(const Document<Scalar>& document, std::span<Scalar> theta, Index id,
                        std::span<const Scalar> prior_factors) {
    em_.start(document, id, 0, prior_factors);
    const bool is_listed = shortlist_ && prior_factors.empty();
    if (is_listed) {
      take_steps(Shortlist::steps_before);
      shortlist_->run(document, shortlist_steps(), em_);
    }
    const bool regularized = take_steps(is_listed ? Shortlist::steps_after : plan_->steps);
    std::ranges::copy(em_.theta(), theta.begin());
    if (!em_.explains_tokens()) {
      return Evidence::none;
    }
    return regularized ? Evidence::words : Evidence::emptied;
  }

  Evidence find_topic(detail::TopicPosterior<Scalar>& posterior, const Document<Scalar>& document,
                      std::span<Scalar> theta, Index id) const {
    posterior.start();
    posterior.multiply_by(plan_->topic_counts.data(), 1);
    Scalar tokens = 0;
    for (Index i = 0; i < document.size(); ++i) {
      const std::span row(plan_->phi->data(detail::at(document.words, i)), theta.size());
      if (std::ranges::any_of(row, [](Scalar entry) { return entry > 0; })) {
        posterior.multiply_by(row.data(), detail::at(document.counts, i) / static_cast<Scalar>(plan_->token));
        tokens += detail::at(document.counts, i);
      }
    }
    posterior.normalise();
    const bool regularized = posterior.regularize(tokens, id);
    std::copy_n(posterior.theta(), theta.size(), theta.begin());
    if (tokens == 0) {
      return Evidence::none;
    }
    return regularized ? Evidence::words : Evidence::emptied;
  }

  void check(const Document<Scalar>& document, std::span<Scalar> theta) const {
    const Index words = plan_->phi->rows();
    detail::require(std::ssize(theta) == plan_->shown_topics, "theta has ", theta.size(),
                    " entries, but the model has ", plan_->shown_topics, " topics");
    detail::require(document.words.size() == document.counts.size(), "the document has ", document.words.size(),
                    " words but ", document.counts.size(), " counts");
    for (std::size_t i = 0; i < document.words.size(); ++i) {
      const WordId word = document.words[i];
      detail::require(word >= 0 && word < words, "word ids must be from 0 to ", words - 1, ", got ", word);
      detail::require(detail::is_valid_count(static_cast<double>(document.counts[i])), "the count of word ", word,
                      " is ", document.counts[i], "; ", detail::count_rule);
    }
  }

  Document<Scalar> weighted(const Document<Scalar>& document) {
    if (plan_->modality_weights.empty()) {
      return document;
    }
    const detail::ModalityIds modality_of = modality_ids_of(plan_->vocabulary);
    weighted_counts_.resize(document.counts.size());
    for (std::size_t i = 0; i < document.counts.size(); ++i) {
      const double weight = detail::at(plan_->modality_weights, modality_of[document.words[i]]);
      weighted_counts_[i] = static_cast<Scalar>(weight * static_cast<double>(document.counts[i]));
    }
    return {document.words, weighted_counts_};
  }

  std::shared_ptr<const detail::InferencePlan<Scalar>> plan_;
  detail::DocumentEm<Scalar> em_;
  std::optional<detail::TopicPosterior<Scalar>> posterior_;
  std::optional<Shortlist> shortlist_;
  detail::LossFunction<Scalar> log_loss_;
  std::vector<Scalar> weighted_counts_;
  std::vector<Scalar> all_topics_;
  detail::DocumentMatcher<Scalar> matcher_;
};

}  // namespace kedge
