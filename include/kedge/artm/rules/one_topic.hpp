#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "kedge/artm/engine/rule.hpp"
#include "kedge/inference/topic_posterior.hpp"
#include "kedge/model/seen_counts.hpp"

namespace kedge::detail {

/// A mixture of unigrams: all of a document's tokens have one topic, and its theta is p(t | d). The document is left
/// out of the counts that decide it, as in Yin and Wang's sampler (GSDMM), but with expectations in place of samples.
/// With q its last theta, L its tokens, c a word's count and N_t the topic's smoothed tokens,
///
///     p(t | d) is proportional to (n_t + 1 - L q_t) * product over w of ((phi_wt N_t - c q_t) / (N_t - L q_t))^c.
///
/// Within the product, L and N_t are those of the word's modality. All counts are in units of `Settings::token`.
template <Real Scalar>
class OneTopicRule final : public Rule<Scalar> {
 public:
  struct Settings {
    /// What one occurrence of a word weighs.
    double token = 1;
    /// A longer document is only as sure of its topic as one of this many tokens: p(t | d) is taken to the power
    /// `most_evidence` / L. Its words are not independent, and a document that is too sure never moves.
    double most_evidence = 1;
  };

  static constexpr RuleTraits traits{.leaves_out = true};

  OneTopicRule(const Sweep<Scalar>& sweep, const Settings& settings)
      : sweep_(sweep),
        settings_(settings),
        inverse_sizes_(safe_inverse<Scalar>(sweep.state.sizes)),
        least_phi_(modality_of_.count, topics_),
        least_size_(least_phi_),
        shares_(2, topics_),
        theta_(sweep.batch.most_documents(), topics_) {
    const Eigen::VectorXd words = modality_sizes(modality_of_, sweep.state.phi.rows());
    for (Index t = 0; t < topics_; ++t) {
      for (Index m = 0; m < modality_of_.count; ++m) {
        least_phi_(m, t) = static_cast<Scalar>(sweep.least_phi(m, t)) * inverse_sizes_(m, t);
        least_size_(m, t) = std::min(Scalar{1}, static_cast<Scalar>(words[m]) * least_phi_(m, t));
      }
      shares_(share_row, t) = static_cast<Scalar>((sweep.state.topic_tokens[t] + settings.token) / all_tokens_);
      shares_(least_share_row, t) = static_cast<Scalar>(settings.token / all_tokens_);
    }
  }

  SweepTotals update_documents(const DocumentTask<Scalar>& task) override {
    const Kernels kernels = sweep_.execution.kernels;
    const Counts<Scalar>& counts = task.block.counts();
    const Range nonzeros = task.nonzeros();
    TopicPosterior<Scalar> posterior(kernels, topics_, sweep_.terms);
    Scratch scratch{PaddedMatrix<Scalar>(modality_of_.count, topics_),
                    std::vector<Scalar>(to_size(modality_of_.count))};
    std::vector<Scalar> probabilities(to_size(nonzeros.size()));
    SweepTotals totals;
    double left_out_log = 0;

    for (Index row = task.rows.begin; row < task.rows.end; ++row) {
      const Document<Scalar> document = counts.document(row);
      const PickedRows<Scalar> words(sweep_.state.phi, document.words, nonzeros.end - counts.offset(row + 1));
      const double tokens = task.block.length(row);
      // Online, the document is not yet in the counts.
      const Scalar* last = task.is_kept() ? task.last.row(row).data() : posterior.zeros();

      posterior.start();
      posterior.multiply_by(
          {shares_.data(share_row), last, static_cast<Scalar>(tokens / all_tokens_), shares_.data(least_share_row)}, 1);
      multiply_by_words(document, last, scratch, posterior);
      left_out_log += settings_.token * posterior.normalise();
      if (const double most = settings_.most_evidence * settings_.token; tokens > most) {
        posterior.normalise(static_cast<Scalar>(most / tokens));
      }
      const bool is_regularized = posterior.regularize(static_cast<Scalar>(tokens), sweep_.id_of(task.block, row));
      totals.emptied_documents += is_regularized ? 0 : 1;

      std::copy_n(posterior.theta(), topics_, theta_.data(row));
      if (task.is_kept()) {
        std::copy_n(posterior.theta(), topics_, task.next.row(row).data());
      }
      dot_rows(kernels, words, posterior.theta(), probabilities.data() + (counts.offset(row) - nonzeros.begin));
    }
    totals.likelihood = likelihood_of(kernels, slice(counts.values(), nonzeros), probabilities.data());
    totals.watched = left_out_log;
    return totals;
  }

  void count_words(const Block<Scalar>& block, WordSums<Scalar>& sums) override { sums.add(block, theta_); }

  void finish(WordCounts<Scalar>& counts) override { counts.sum_topics(sweep_.execution); }

 private:
  enum : std::uint8_t { share_row, least_share_row };

  /// For each modality: what each of the document's tokens has added to its word's phi, and how many it has.
  struct Scratch {
    PaddedMatrix<Scalar> added;
    std::vector<Scalar> lengths;
  };

  void multiply_by_words(const Document<Scalar>& document, const Scalar* last, Scratch& scratch,
                         TopicPosterior<Scalar>& posterior) const {
    const auto per_token = static_cast<Scalar>(1 / settings_.token);
    for (Index m = 0; m < modality_of_.count; ++m) {
      multiply_entries(sweep_.execution.kernels, last, inverse_sizes_.data(m), theta_.stride(), scratch.added.data(m));
      at(scratch.lengths, m) = 0;
    }
    for (Index i = 0; i < document.size(); ++i) {
      const WordId word = at(document.words, i);
      const Scalar count = at(document.counts, i);
      const Index m = modality_of_[word];
      posterior.multiply_by({sweep_.state.phi.data(word), scratch.added.data(m), count, least_phi_.data(m)},
                            count * per_token);
      at(scratch.lengths, m) += count;
    }
    for (Index m = 0; m < modality_of_.count; ++m) {
      const Scalar length = at(scratch.lengths, m);
      posterior.multiply_by({posterior.ones(), scratch.added.data(m), length, least_size_.data(m)},
                            -length * per_token);
    }
  }

  const Sweep<Scalar>& sweep_;
  const Settings& settings_;
  Index topics_ = sweep_.state.topics();
  ModalityIds modality_of_ = modality_ids_of(sweep_.state.vocabulary);
  double all_tokens_ = sweep_.state.topic_tokens.sum() + settings_.token * static_cast<double>(topics_);
  // These three have a row for each modality. The floors are what the least prior alone gives.
  PaddedMatrix<Scalar> inverse_sizes_;
  PaddedMatrix<Scalar> least_phi_;
  PaddedMatrix<Scalar> least_size_;
  PaddedMatrix<Scalar> shares_;
  /// For one block.
  PaddedMatrix<Scalar> theta_;
};

}  // namespace kedge::detail
