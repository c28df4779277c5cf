#pragma once

// From a trainer's state to a model.

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "kedge/artm/engine/trainer.hpp"
#include "kedge/artm/plan/plan.hpp"
#include "kedge/model/model.hpp"

namespace kedge::detail {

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

/// What a model must keep of the counts that its Phi came from.
template <Real Scalar>
SeenCounts<Scalar> seen_counts(const TrainState<Scalar>& state, const Phase<Scalar>& phase) {
  const ModalityIds modality_of = modality_ids_of(state.vocabulary);
  const PaddedMatrix<Scalar>& counts = state.counts.by_word;
  SeenCounts<Scalar> seen{.sizes = Matrix<double>::Zero(modality_of.count, counts.cols()),
                          .is_regularized = phase.regularizers.roles().phi,
                          .is_replaced = phase.regularizers.roles().replaces_on(Side::phi)};
  seen.smoothing = phase.priors.phi.rows() == modality_of.count ? phase.priors.phi : seen.sizes;
  for (Index w = 0; w < counts.rows(); ++w) {
    for (Index t = 0; t < counts.cols(); ++t) {
      seen.sizes(modality_of[w], t) += static_cast<double>(std::max(counts(w, t), Scalar{0}));
    }
  }
  // Thetaless counts can be negative, which Phi does not show.
  if (seen.is_regularized || phase.rule.traits.is_thetaless) {
    seen.by_word = counts.unpadded();
  }
  return seen;
}

/// A model infers as it was trained: in one step if thetaless, and otherwise with Theta's priors.
template <Real Scalar>
Inference inference_after(const TrainState<Scalar>& state, const Method& method, const Plan<Scalar>& plan) {
  const ArtmOptions& options = method.em;
  const bool has_one_topic = method.algorithm == Algorithm::one_topic;
  Inference inference = Inference::one_step();
  if (method.algorithm != Algorithm::thetaless) {
    inference = {.prior = RegularizersAccess<Scalar>::theta_prior(plan.main_phase().regularizers, state.topic_tokens,
                                                                  state.passes(), options.inner_steps)};
    for (Index t = 0; t < plan.inference_prior.size(); ++t) {
      const double given = plan.inference_prior[t];
      const double topped_up = given > 0 ? std::max(given, state.learned_prior[t] - at(inference.prior, t)) : given;
      at(inference.prior, t) += static_cast<double>(static_cast<Scalar>(topped_up));
    }
    // The topics off a shortlist act as one, and so would escape a sparsing of each.
    const bool is_smoothed = std::ranges::all_of(inference.prior, [](double entry) { return entry > 0; });
    inference.shortlist = is_smoothed && !has_one_topic ? em_defaults::inference_shortlist(state.topics()) : 0;
  }
  inference.one_topic = has_one_topic;
  inference.token = method.one_topic.token;
  inference.modality_weights = options.modality_weights;
  inference.transaction_weights = options.transaction_weights;
  return inference;
}

/// What a model is to say of all that came before the trainer's passes.
struct Origin {
  /// Its sizes include the trainer's documents.
  FitReport report{};
  std::vector<TopicInfo> topics{};
  /// False if the trainer's counts are not on the scale of tokens.
  bool keeps_counts = true;
  /// The inference of the model that training went on from.
  std::optional<Inference> inference{};
};

/// `phase` made the last pass.
template <Real Scalar>
ModelParts<Scalar> outcome_of(const Trainer<Scalar>& trainer, const Method& method, const Plan<Scalar>& plan,
                              const Phase<Scalar>& phase, Origin origin) {
  const ArtmOptions& options = method.em;
  const TrainState<Scalar>& state = trainer.state;
  FitReport& report = origin.report;
  Inference inference = inference_after(state, method, plan);
  if (origin.inference && report.thetaless == phase.rule.traits.is_thetaless) {
    inference.steps = origin.inference->steps;
    inference.shortlist =
        report.passes.empty() || inference.shortlist == 0 ? inference.shortlist : origin.inference->shortlist;
  }
  if (!state.history.empty()) {
    report.leave_one_out = state.has_left_out;
    report.plain_reasons = method.plain_reasons;
    report.shortlist = options.shortlist;
    if (const double tokens = state.topic_tokens.sum(); tokens > 0) {
      report.topic_shares.resize(to_size(state.topics()));
      for (Index t = 0; t < state.topics(); ++t) {
        at(report.topic_shares, t) = state.topic_tokens[t] / tokens;
      }
    }
  }
  const auto earlier_passes = static_cast<int>(report.passes.size());
  for (const PassReport& pass : state.history) {
    report.passes.emplace_back(pass).pass += earlier_passes;
  }
  report.thetaless = phase.rule.traits.is_thetaless;
  report.one_topic = inference.one_topic;
  origin.topics.resize(to_size(state.topics()));
  for (const Index topic : options.frozen_topics) {
    at(origin.topics, topic).frozen = true;
  }
  const bool knows_counts = origin.keeps_counts && state.has_counts && !state.history.empty();
  return {trainer.finished_phi(phase), state.vocabulary,
          std::move(inference),        std::move(report),
          std::move(origin.topics),    knows_counts ? seen_counts(state, phase) : SeenCounts<Scalar>()};
}

}  // namespace kedge::detail
