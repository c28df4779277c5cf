#pragma once

// A new fit that follows an earlier model.

#include <vector>

#include "kedge/fit/options.hpp"

namespace kedge {

/// Returns the options for a new fit like the model's. Its topics start as the model's on every level, and so keep
/// their numbers and names. Hidden topics, one topic a document, thetaless training, weights and covariates stay.
/// Functors are not saved in a model, so pass them again. `TextOptions::anew_like()` does the same for the text.
template <Real Scalar>
FitOptions options_like(const Model<Scalar>& model) {
  const Inference& inference = model.inference();
  FitOptions options{.topics = model.topics(),
                     .thetaless = model.report().thetaless,
                     .guides = topics_like(model),
                     .modality_weights = inference.modality_weights,
                     .one_topic = inference.one_topic,
                     .transaction_weights = inference.transaction_weights,
                     .tags = model.report().tags};
  for (const Covariate& column : inference.covariates.columns) {
    options.covariates.push_back(column.name);
    options.dates = column.kind == Variable::Kind::date ? column.dates : options.dates;
  }
  for (Index level = 0; level + 1 < model.levels(); ++level) {
    options.upper_levels.push_back(model.level(level).topics());
    options.upper_guides.push_back(topics_like(model.level(level)));
  }
  for (Index t = 0; t < model.hidden_topics(); ++t) {
    options.hidden_guides.push_back(frozen_topic(whole_of(model), model.topics() + t));
  }
  return options;
}

}  // namespace kedge
