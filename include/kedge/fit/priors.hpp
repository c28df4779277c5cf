#pragma once

#include <algorithm>
#include <vector>

#include "kedge/artm/policies.hpp"
#include "kedge/corpus/collection.hpp"
#include "kedge/fit/options.hpp"
#include "kedge/regularizers/prior.hpp"

namespace kedge::detail {

// `fit` smooths both matrices wherever the user's regularizers have no prior: there it would cancel a sparsing of its
// own size.

/// `tokens` are weighted as the counts are.
template <Real Scalar>
void add_default_phi_prior(Policies<Scalar>& policies, const Collection<Scalar>& corpus, const FitOptions& options,
                           double tokens) {
  const Index topics = options.topics;
  const Roles roles = policies.regularizers.roles();
  const std::vector<std::string> modalities = corpus.vocabulary().modalities();
  const std::vector<double> weights = weights_in_order(options.modality_weights, corpus.vocabulary());
  const auto is_everywhere = [&](const PriorScope& scope) { return !scope.modality; };
  const bool is_alike = weights.empty() && std::ranges::all_of(roles.scopes, is_everywhere);
  for (Index m = 0; m < (is_alike ? 1 : std::ssize(modalities)); ++m) {
    const std::string& modality = at(modalities, m);
    SmoothPhi smooth{.tau = token_weight(corpus.census()) * tokens * weight(weights, m),
                     .topic_weights = roles.left_to_default(topics, modality)};
    if (!is_alike) {
      smooth.word_weights.resize(to_size(corpus.words()));
      for (const Index word : words_of_modality(corpus.vocabulary(), corpus.words(), modality)) {
        at(smooth.word_weights, word) = 1;
      }
    }
    const auto smoothed = std::ranges::count(smooth.topic_weights, 1);
    if (smoothed == topics) {
      smooth.topic_weights.clear();
    }
    if (smoothed > 0) {
      policies.add(std::move(smooth));
    }
  }
}

/// `prior` has a number for each topic.
template <Real Scalar>
void add_default_theta_prior(Policies<Scalar>& policies, std::vector<double> prior) {
  const std::vector<double> is_left = policies.regularizers.roles().left_to_default(std::ssize(prior));
  std::ranges::transform(prior, is_left, prior.begin(), std::multiplies{});
  if (std::ranges::count(prior, prior.front()) < std::ssize(prior)) {
    policies.add(SmoothTheta{.tau = 1, .topic_weights = std::move(prior)});
  } else if (prior.front() > 0) {
    policies.add(SmoothTheta{.tau = prior.front()});
  }
}

}  // namespace kedge::detail
