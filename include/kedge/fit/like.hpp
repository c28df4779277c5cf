#pragma once

// A new fit that follows an earlier model.

#include <numeric>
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

namespace detail {

/// Makes the hidden guides the last topics of the fit, and returns how many there are. What is left of a topic without
/// most of its words could be a real subject.
inline Index append_hidden(FitOptions& options, const Vocabulary& vocabulary, Index words) {
  Index hidden = 0;
  for (TopicGuide guide : options.hidden_guides) {
    guide.name.clear();
    const double kept = Guidance::column_of(guide, guide.frozen_phi, "a topic is hidden", vocabulary, words).sum();
    if (2 * kept > std::accumulate(guide.frozen_phi.begin(), guide.frozen_phi.end(), 0.0)) {
      options.guides.resize(to_size(options.topics++));
      options.guides.push_back(std::move(guide));
      ++hidden;
    }
  }
  return hidden;
}

}  // namespace detail
}  // namespace kedge
