#pragma once

#include <memory>
#include <utility>

#include "kedge/artm/engine/word_counts.hpp"
#include "kedge/model/parent_documents.hpp"

namespace kedge::detail {

/// The level above the one in training. Its topics join every batch as documents.
template <Real Scalar>
struct ParentLevel {
  /// Steps on Psi alone: from a uniform one before training, and on the finished Phi after it.
  static constexpr int opening_steps = 5;
  static constexpr int closing_steps = 10;

  std::shared_ptr<const ModelParts<Scalar>> model;
  ParentDocuments<Scalar> documents;
  /// What they weigh, as a multiple of the batch.
  double weight;
  /// Only the closing steps have it, as a zero in Psi stays and topics move far in training.
  double sparsing;

  /// The counts keep their sum, so that priors and regularizers are as strong as in a flat fit.
  void join(const Execution& execution, const PaddedMatrix<Scalar>& phi, WordCounts<Scalar>& counts) {
    if (weight == 0) {
      documents.follow(execution, phi, 1);
      return;
    }
    documents.add_counts(execution, phi, counts.by_topic.sum() * weight / (1 + weight), 1 / (1 + weight),
                         counts.by_word);
    counts.sum_topics(execution);
  }
};

}  // namespace kedge::detail
