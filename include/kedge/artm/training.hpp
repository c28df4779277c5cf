#pragma once

// What the offline and online trainers share, besides the E-step and the M-step.

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "kedge/artm/observer.hpp"
#include "kedge/artm/options.hpp"
#include "kedge/artm/policies.hpp"
#include "kedge/artm/stopping.hpp"
#include "kedge/corpus/collection.hpp"
#include "kedge/model/model.hpp"

namespace kedge::detail {

/// EM keeps three matrices of Phi's size and three of Theta's, and a model two more. The anchor stage needs less.
template <Real Scalar>
void require_training_memory(Index documents, Index words, Index topics, const Execution& execution) {
  const double bytes =
      5 * PaddedMatrix<Scalar>::bytes(words, topics) + 3 * PaddedMatrix<Scalar>::bytes(documents, topics);
  require_memory(execution, bytes, "training ", topics, " topics on ", words, " words and ", documents, " documents");
}

template <Real Scalar>
void require_tokens(const Collection<Scalar>& corpus) {
  require(corpus.census().nonzeros > 0, "the corpus has no tokens (", corpus.census().documents, " documents, ",
          corpus.words(), " words)");
}

/// For offline training.
template <Real Scalar>
void require_trainable(const Collection<Scalar>& corpus, Index topics, const ArtmOptions& options) {
  require_tokens(corpus);
  require(!options.diagnose || corpus.is_whole(),
          "the convergence diagnostics need all of Theta at once, which streaming and several ranks do not have");
  const Index held = corpus.is_streamed() ? corpus.most_documents() : corpus.own_documents().size();
  require_training_memory<Scalar>(held, corpus.words(), topics, options.execution);
}

template <Real Scalar>
ModelShape shape_of(const Collection<Scalar>& corpus, Index topics) {
  return {corpus.words(), topics, corpus.is_whole() ? corpus.census().documents : 0, corpus.vocabulary()};
}

/// Each count times its modality's weight.
template <Real Scalar>
Collection<Scalar> weighted(const Collection<Scalar>& corpus, const ModalityWeights& weights) {
  std::vector<double> ordered = weights_in_order(weights, corpus.vocabulary());
  if (ordered.empty()) {
    return corpus;
  }
  return corpus.changed([ordered = std::move(ordered), vocabulary = corpus.vocabulary()](WordId word, double count) {
    return count * at(ordered, modality_ids_of(vocabulary)[word]);
  });
}

/// Adds a corpus to the sizes in a report.
template <Real Scalar>
void count_as_seen(const Collection<Scalar>& corpus, FitReport& report) {
  const Census& census = corpus.census();
  const double tokens = report.tokens + census.tokens;
  if (const ModalityIds modality_of = modality_ids_of(corpus.vocabulary()); modality_of.count > 1) {
    report.modality_shares.resize(to_size(modality_of.count));
    for (double& share : report.modality_shares) {
      share *= report.tokens / tokens;
    }
    for (Index w = 0; w < corpus.words(); ++w) {
      at(report.modality_shares, modality_of[w]) += census.word_totals[w] / tokens;
    }
  }
  report.documents += census.documents;
  report.tokens = tokens;
  report.empty_documents += census.empty_documents;
}

/// Ends the fast passes after those in `history`. Returns how many normal ones may still be needed to undo what they do
/// to the topics.
inline int end_fast_passes(ArtmOptions& options, const std::vector<PassReport>& history) {
  constexpr int normal_passes = 10;
  const auto passes = static_cast<int>(history.size());
  options.fast_passes = std::min(options.fast_passes, passes);
  return options.fast_passes > 0 ? std::max(0, options.fast_passes + normal_passes - passes) : 0;
}

/// Calls `make_pass` until something says to stop.
inline StopReason run_passes(
    int passes, const std::function<Control()>& make_pass,
    const std::function<bool()>& has_converged = [] { return false; }) {
  require_at_least("passes", passes, 0);
  for (int pass = 0; pass < passes; ++pass) {
    if (make_pass() == Stop) {
      return StopReason::observer;
    }
    if (has_converged()) {
      return StopReason::converged;
    }
  }
  return StopReason::pass_limit;
}

/// What a model must keep of the counts that its Phi came from.
template <Real Scalar>
SeenCounts<Scalar> seen_counts(const PaddedMatrix<Scalar>& counts, const Vocabulary& vocabulary,
                               const Policies<Scalar>& policies, const ArtmOptions& options) {
  const ModalityIds modality_of = modality_ids_of(vocabulary);
  SeenCounts<Scalar> seen{.sizes = Matrix<double>::Zero(modality_of.count, counts.cols()),
                          .is_regularized = policies.regularizes_phi};
  seen.smoothing = policies.default_smoothing.rows() == modality_of.count ? policies.default_smoothing : seen.sizes;
  for (Index w = 0; w < counts.rows(); ++w) {
    seen.sizes.row(modality_of[w]).array() += counts.row(w).max(0).template cast<double>();
  }
  // Thetaless counts can be negative, which Phi does not show.
  if (seen.is_regularized || options.thetaless) {
    seen.by_word = counts.unpadded();
  }
  return seen;
}

/// A model that infers as it was trained: in one step if thetaless, and otherwise with Theta's priors.
template <Real Scalar>
Model<Scalar> make_model(Matrix<Scalar> phi, const Vocabulary& vocabulary, const Row<double>& topic_counts,
                         const Policies<Scalar>& policies, const ArtmOptions& options, int pass, FitReport report,
                         std::vector<TopicInfo> topics, SeenCounts<Scalar> seen) {
  if (!report.passes.empty() && topic_counts.sum() > 0) {
    const Row<double> shares = topic_counts / topic_counts.sum();
    report.topic_shares.assign(shares.begin(), shares.end());
  }
  report.thetaless = options.thetaless;
  topics.resize(to_size(phi.cols()));
  for (const Index topic : options.frozen_topics) {
    at(topics, topic).frozen = true;
  }

  Inference inference = Inference::one_step();
  if (!options.thetaless) {
    inference = {.prior = RegularizersAccess<Scalar>::theta_prior(policies.regularizers, topic_counts, pass,
                                                                  options.inner_steps)};
  }
  inference.modality_weights = options.modality_weights;
  return Model<Scalar>(ModelParts<Scalar>{std::move(phi), vocabulary, std::move(inference), std::move(report),
                                          std::move(topics), std::move(seen)});
}

}  // namespace kedge::detail
