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

/// The damped counts behind a level of categories, words x categories.
template <Real Scalar>
Matrix<double> category_counts(const ModelParts<Scalar>& level) {
  const ModalityIds modality_of = modality_ids_of(level.vocabulary);
  Matrix<double> counts(level.phi.rows(), level.phi.cols());
  for (Index w = 0; w < counts.rows(); ++w) {
    for (Index c = 0; c < counts.cols(); ++c) {
      counts(w, c) = static_cast<double>(level.phi(w, c)) * level.seen.sizes(modality_of[w], c);
    }
  }
  return counts;
}

template <Real Scalar>
std::unordered_map<Index, std::vector<Index>> categories_by_seed(const ModelParts<Scalar>& level) {
  const Vocabulary& vocabulary = level.vocabulary;
  std::unordered_map<Index, std::vector<Index>> found;
  for (Index c = 0; c < level.phi.cols(); ++c) {
    for (const std::string& seed : at(level.topics, c).seeds) {
      if (const auto word = word_spelled(seed, vocabulary, level.phi.rows())) {
        found[*word].push_back(c);
      }
    }
  }
  return found;
}

template <Real Scalar>
CategoryPlan<Scalar> category_plan(const ModelParts<Scalar>& level, const Coding& weights) {
  const Matrix<double> counts = category_counts(level);
  const Index size = counts.cols();
  const std::vector<double>& documents = level.inference.prior;
  const double all_documents = std::accumulate(documents.begin(), documents.end(), 0.0);
  const Row<double> tokens = column_sums(counts);
  const double all_tokens = std::max(tokens.sum(), least_sum<double>);
  CategoryPlan<Scalar> plan{weights, {1, size}, {counts.rows(), size}, categories_by_seed(level)};
  for (Index c = 0; c < size; ++c) {
    plan.sizes(0, c) = static_cast<Scalar>(category_prior(at(documents, c), all_documents, size));
  }
  for (Index w = 0; w < counts.rows(); ++w) {
    const double frequency = std::accumulate(&counts(w, 0), &counts(w, 0) + size, 0.0) / all_tokens;
    for (Index c = 0; c < size; ++c) {
      plan.words(w, c) = static_cast<Scalar>(smoothed_in_category(counts(w, c), tokens[c], frequency));
    }
  }
  return plan;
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
  InferencePlan<Scalar> plan{.phi = {parts, &parts->phi.padded()},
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
  if (inference.coding) {
    plan.categories = category_plan(*parts, *inference.coding);
  }
  return std::make_shared<const InferencePlan<Scalar>>(std::move(plan));
}

template <Real Scalar>
PriorFactors<Scalar> factors_for(const ModelParts<Scalar>& model, const Corpus<Scalar>& corpus) {
  return prior_factors_of<Scalar>(model.inference.covariates, corpus.info().metadata, corpus.documents());
}

}  // namespace kedge::detail
