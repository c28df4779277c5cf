#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "kedge/artm/plan/defaults.hpp"

namespace kedge::detail {

/// For training with one topic a document, which needs `ArtmOptions::leave_one_out`.
struct OneTopic {
  /// As in `Inference`.
  double token = 1;
  double exploring_evidence = 1;
  /// Of the ordinary passes that it starts from, and of the phase after them.
  double start_tolerance = 0;
  double exploring_tolerance = 0;
};

/// What a face of the trainer asks for.
struct Request {
  ArtmOptions em{};
  /// In all, but for those of pruning.
  int passes = End::never;
  Batches batches{};
  /// For mini-batches.
  Blend blend{};
  std::optional<Pruning> pruning{};
  /// The smoothing of the finished model, wherever no prior among the regularizers takes its place.
  Priors defaults{};
  /// A further prior on Theta, which nothing replaces. It may be empty.
  Row<double> theta_prior{};
  /// Leave-out training needs these four, which `scale_to` sets.
  Priors least_priors{};
  std::vector<double> left_out_tokens{};
  double shape_memory = 0;
  double least_listed = 0;
  /// If `batches` are hands, those of the whole corpus.
  double tokens = 0;
  std::optional<OneTopic> one_topic{};
  /// Whether the documents have any.
  bool has_transactions = false;
};

/// Sets what leave-out training needs to know of the corpus.
inline void scale_to(const Scale& scale, Index topics, Request& request) {
  request.least_priors = em_defaults::least_priors(scale, topics);
  request.left_out_tokens = em_defaults::left_out_tokens(scale);
  request.shape_memory = em_defaults::shape_memory(scale);
  request.least_listed = em_defaults::least_listed * scale.weighted_occurrence(scale.main_modality);
  request.em.shortlist = std::min(request.em.shortlist, topics);
  if (request.batches.is_whole()) {
    request.em.tolerance =
        em_defaults::leave_out_tolerance(request.em.tolerance, scale) * em_defaults::tolerance_factor(topics);
  }
}

/// After `scale_to`, for a corpus of so many `tokens` that is dealt into `batches`.
inline void deal_into(Index batches, const Scale& scale, double tokens, Request& request) {
  request.batches = {.hands = batches};
  request.tokens = tokens;
  request.em.inner_steps = em_defaults::dealt_steps(scale);
  request.em.tolerance *= em_defaults::dealt_tolerance_factor;
  request.least_priors.phi *= em_defaults::dealt_prior_share;
  request.least_priors.theta *= em_defaults::dealt_prior_share;
  request.shape_memory = std::min(request.shape_memory, em_defaults::dealt_shape_memory);
}

}  // namespace kedge::detail
