#pragma once

#include "kedge/model/model.hpp"

namespace kedge {

/// `perplexity()` returns how well a model predicts some documents.
struct Perplexity {
  /// The perplexity is exp(-log_likelihood / tokens), and lower is better. A uniform model scores the size of the
  /// vocabulary.
  double value = 0;
  /// The sum of ln p(word | document) over the scored tokens.
  double log_likelihood = 0;
  /// How many tokens were scored.
  double tokens = 0;
  /// How many tokens were left out because the model lacks their spelling.
  double unknown_tokens = 0;
  /// How many non-zeros had p(word | document) = 0, and were charged `probability_floor`.
  Index zero_probabilities = 0;
};

/// Measures how well a model predicts held-out documents, and lower is better. Every other token of a document gives
/// its theta, and the rest are scored, so no token is predicted from itself. Fractional counts are
/// split in proportion.
///
/// Words and covariates are matched as in `Model::transform()`. Costs half a transform. Throws if there is nothing to
/// score.
///
/// @include scores.cpp
template <Real Scalar>
Perplexity perplexity(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                      const Execution& execution = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/scores/impl/perplexity.hpp"
#endif
