#pragma once

// The features that a trainer's options, functors and documents bring. fit/plan/features.hpp adds those of `fit`.

#include <optional>

#include "kedge/artm/options.hpp"
#include "kedge/artm/plan/conflicts.hpp"
#include "kedge/artm/policies.hpp"
#include "kedge/artm/pruning.hpp"
#include "kedge/corpus/blocks/collection.hpp"
#include "kedge/inference/inferencer.hpp"
#include "kedge/inference/theta_terms.hpp"

namespace kedge::detail {

inline FeatureSet features_of(const ArtmOptions& options) {
  return {{feature::plain_em, !options.leave_one_out},
          {feature::leave_one_out, options.leave_one_out},
          {feature::shortlist, options.shortlist > 0},
          {feature::thetaless, options.thetaless},
          {feature::fast_passes, options.fast_passes > 0},
          {feature::fast_steps, options.fast_steps > 0},
          {feature::several_steps, options.inner_steps > 1},
          {feature::reset_theta, options.reset_theta},
          {feature::recount, options.recount},
          {feature::gradient_step, options.m_step == MStep::gradient},
          {feature::diagnose, options.diagnose},
          {feature::modality_weights, !options.modality_weights.empty()},
          {feature::transactions, !options.transaction_weights.empty()}};
}

inline FeatureSet features_of(const std::optional<Pruning>& pruning) {
  return {{feature::pruning, pruning.has_value()}, {feature::obd, pruning && pruning->cost == PruningCost::obd}};
}

/// The features that training takes over from the model that it goes on from.
inline FeatureSet features_of(const Inference& inference) {
  return {{feature::covariates, !inference.covariates.empty()},
          {feature::modality_weights, !inference.modality_weights.empty()},
          {feature::one_topic, inference.one_topic}};
}

template <Real Scalar>
FeatureSet features_of(const Policies<Scalar>& policies) {
  const Roles roles = policies.regularizers.roles();
  return {{feature::loss, policies.loss.kind != LossKind::log},
          {feature::token_functor, !policies.token_functors.empty()},
          {feature::relative, roles.relative},
          {feature::schedule, roles.steady_from > 0},
          {feature::theta_prior, roles.replaces_on(Side::theta)},
          {feature::selection, roles.selects_topics},
          {feature::theta_term, !RegularizersAccess<Scalar>::theta_terms(policies.regularizers).has_only_priors()},
          {feature::all_theta, roles.links_documents}};
}

template <Real Scalar>
FeatureSet features_of(const Collection<Scalar>& corpus) {
  return {{feature::ranks, corpus.ranks().size > 1},
          {feature::streamed, corpus.is_streamed()},
          {feature::transactions, corpus.census().documents_among_transactions > 0}};
}

}  // namespace kedge::detail
