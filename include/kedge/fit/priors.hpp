#pragma once

#include <algorithm>
#include <vector>

#include "kedge/artm/smoothing.hpp"
#include "kedge/corpus/collection.hpp"
#include "kedge/fit/options.hpp"
#include "kedge/regularizers/prior.hpp"

namespace kedge::detail {

/// Modalities x topics: `tokens`, weighted as the counts are.
template <Real Scalar>
Matrix<double> default_smoothing(const Collection<Scalar>& corpus, const FitOptions& options, double tokens) {
  const std::vector<double> weights = weights_in_order(options.modality_weights, corpus.vocabulary());
  Matrix<double> smoothing(modality_ids_of(corpus.vocabulary()).count, options.topics);
  for (Index m = 0; m < smoothing.rows(); ++m) {
    smoothing.row(m).setConstant(token_weight(corpus.census()) * tokens * weight(weights, m));
  }
  return smoothing;
}

/// `prior` has a number for each topic. It is left out where the regularizers have a prior of their own.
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
