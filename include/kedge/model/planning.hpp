#pragma once

// From a model and a call's regularizers to all that inference reads.

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "kedge/corpus/modalities.hpp"
#include "kedge/inference/call_functors.hpp"
#include "kedge/inference/covariate_design.hpp"
#include "kedge/inference/document_inferencer.hpp"
#include "kedge/inference/transform.hpp"
#include "kedge/model/model_parts.hpp"

namespace kedge::detail {

/// Each topic's tokens in training, or equal counts if the model does not know them.
inline Row<double> topic_counts(const FitReport& report, Index topics) {
  if (report.topic_shares.empty()) {
    return Row<double>::Ones(topics);
  }
  return std::max(1.0, report.tokens) * RowView<const double>(report.topic_shares.data(), topics);
}

template <Real Scalar>
std::shared_ptr<const InferencePlan<Scalar>> inference_plan(const std::shared_ptr<const ModelParts<Scalar>>& shown,
                                                            const Execution& execution,
                                                            AddCallFunctors<Scalar> add_functors) {
  const std::shared_ptr<const ModelParts<Scalar>>& parts = shown->whole ? shown->whole : shown;
  const Inference& inference = parts->inference;
  const Index topics = parts->phi.cols();
  CallFunctors<Scalar> functors{{parts->phi.rows(), topics, 0, parts->vocabulary}};
  add_functors(functors);
  InferencePlan<Scalar> plan{.phi = {parts, &parts->padded_phi},
                             .shown_topics = shown->phi.cols(),
                             .kernels = resolve(execution).kernels,
                             .steps = inference.steps,
                             .one_topic = inference.one_topic,
                             .token = inference.token,
                             .shortlist = inference.shortlist,
                             .pass = static_cast<int>(parts->report.passes.size()),
                             .prior = Row<Scalar>::Zero(topics),
                             .topic_counts = PaddedMatrix<Scalar>(topic_counts(parts->report, topics)),
                             .terms = std::move(functors.terms),
                             .vocabulary = parts->vocabulary,
                             .modality_weights = weights_in_order(inference.modality_weights, parts->vocabulary),
                             .transaction_weights = inference.transaction_weights,
                             .token_functors = std::move(functors.on_tokens)};
  const std::vector<double> keeps_prior = left_to_default(functors.roles, topics);
  for (Index t = 0; t < std::ssize(inference.prior); ++t) {
    plan.prior[t] = static_cast<Scalar>(at(keeps_prior, t) * at(inference.prior, t));
  }
  return std::make_shared<const InferencePlan<Scalar>>(std::move(plan));
}

template <Real Scalar>
PriorFactors<Scalar> factors_for(const ModelParts<Scalar>& model, const Corpus<Scalar>& corpus) {
  return prior_factors_of<Scalar>(model.inference.covariates, corpus.info().metadata, corpus.documents());
}

}  // namespace kedge::detail
