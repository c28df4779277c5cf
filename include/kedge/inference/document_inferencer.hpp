#pragma once

#include <algorithm>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "kedge/inference/category_inferencer.hpp"
#include "kedge/inference/document_matcher.hpp"
#include "kedge/inference/shortlist_em.hpp"
#include "kedge/inference/token_rows.hpp"
#include "kedge/inference/topic_posterior.hpp"

namespace kedge::detail {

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
  std::optional<CategoryPlan<Scalar>> categories{};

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

/// Does the work of an `Inferencer`.
template <Real Scalar>
class DocumentInferencer {
 public:
  explicit DocumentInferencer(std::shared_ptr<const InferencePlan<Scalar>> plan)
      : plan_(std::move(plan)),
        em_(plan_->kernels, *plan_->phi, plan_->theta_terms()),
        repeated_(plan_->kernels, plan_->phi->cols()) {
    if (const std::optional<CategoryPlan<Scalar>>& categories = plan_->categories) {
      categories_.emplace(plan_->kernels, *categories);
    } else if (plan_->one_topic) {
      posterior_.emplace(plan_->kernels, plan_->phi->cols(), plan_->theta_terms());
    } else if (plan_->shortlist > 0 && plan_->shortlist < plan_->phi->cols() && shortlist_steps() > 0 &&
               plan_->terms.empty()) {
      shortlist_.emplace(plan_->kernels, *plan_->phi, plan_->prior, plan_->shortlist);
    }
  }

  Evidence infer(const Document<Scalar>& given, std::span<Scalar> theta, Index id = 0,
                 std::span<const Scalar> prior_factors = {}) {
    const Document<Scalar> document = matcher_.in_words_of(given, plan_->vocabulary, plan_->phi->rows());
    check(document, theta);
    require(prior_factors.empty() || std::ssize(prior_factors) == plan_->phi->cols(), "prior_factors has ",
            prior_factors.size(), " entries, but the model has ", plan_->phi->cols(), " topics");
    for (const Scalar factor : prior_factors) {
      require_non_negative("prior_factors", static_cast<double>(factor));
    }
    const FlushDenormals flush;
    if (categories_) {
      return categories_->infer(document, theta);
    }
    return plan_->infer_shown(theta, all_topics_, [&](std::span<Scalar> all) {
      return posterior_ ? find_topic(*posterior_, weighted(document), all, id)
                        : find_mixture(weighted(document), all, id, prior_factors);
    });
  }

 private:
  using Shortlist = ShortlistEm<Scalar>;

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
    int steps_left = plan_->steps;
    if (shortlist_ && prior_factors.empty()) {
      take_steps(Shortlist::steps_before);
      shortlist_->run(document, shortlist_steps(), em_);
      steps_left = Shortlist::steps_after;
    } else if (plan_->terms.empty() && repeated_.pays(document.size(), steps_left - 1)) {
      repeated_.words.start(document.counts);
      repeated_.words.copy({*plan_->phi, document.words});
      repeated_.take(std::exchange(steps_left, 1) - 1, em_.constant_term(), em_.theta().data());
    }
    const bool regularized = take_steps(steps_left);
    std::ranges::copy(em_.theta(), theta.begin());
    if (!em_.explains_tokens()) {
      return Evidence::none;
    }
    return regularized ? Evidence::words : Evidence::emptied;
  }

  Evidence find_topic(TopicPosterior<Scalar>& posterior, const Document<Scalar>& document, std::span<Scalar> theta,
                      Index id) const {
    posterior.start();
    posterior.multiply_by(plan_->topic_counts.data(), 1);
    Scalar tokens = 0;
    for (Index i = 0; i < document.size(); ++i) {
      const std::span row(plan_->phi->data(at(document.words, i)), theta.size());
      if (std::ranges::any_of(row, [](Scalar entry) { return entry > 0; })) {
        posterior.multiply_by(row.data(), at(document.counts, i) / static_cast<Scalar>(plan_->token));
        tokens += at(document.counts, i);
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
    require(std::ssize(theta) == plan_->shown_topics, "theta has ", theta.size(), " entries, but the model has ",
            plan_->shown_topics, " topics");
    require(document.words.size() == document.counts.size(), "the document has ", document.words.size(), " words but ",
            document.counts.size(), " counts");
    for (std::size_t i = 0; i < document.words.size(); ++i) {
      const WordId word = document.words[i];
      require(word >= 0 && word < words, "word ids must be from 0 to ", words - 1, ", got ", word);
      require(is_valid_count(static_cast<double>(document.counts[i])), "the count of word ", word, " is ",
              document.counts[i], "; ", count_rule);
    }
  }

  Document<Scalar> weighted(const Document<Scalar>& document) {
    if (plan_->modality_weights.empty()) {
      return document;
    }
    const ModalityIds modality_of = modality_ids_of(plan_->vocabulary);
    weighted_counts_.resize(document.counts.size());
    for (std::size_t i = 0; i < document.counts.size(); ++i) {
      const double weight = at(plan_->modality_weights, modality_of[document.words[i]]);
      weighted_counts_[i] = static_cast<Scalar>(weight * static_cast<double>(document.counts[i]));
    }
    return {document.words, weighted_counts_};
  }

  std::shared_ptr<const InferencePlan<Scalar>> plan_;
  DocumentEm<Scalar> em_;
  RepeatedSteps<Scalar> repeated_;
  std::optional<TopicPosterior<Scalar>> posterior_;
  std::optional<CategoryInferencer<Scalar>> categories_;
  std::optional<Shortlist> shortlist_;
  LossFunction<Scalar> log_loss_;
  std::vector<Scalar> weighted_counts_;
  std::vector<Scalar> all_topics_;
  DocumentMatcher<Scalar> matcher_;
};

}  // namespace kedge::detail
