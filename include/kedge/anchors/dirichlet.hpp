#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "kedge/corpus/split.hpp"
#include "kedge/model/prediction.hpp"

namespace kedge {

struct DirichletOptions {
  /// The scales tried, evenly spaced in their logarithm. Each costs one `transform` of half the tokens.
  double least_scale = 0.01;
  double greatest_scale = 100;
  int scales = 17;
  std::uint64_t seed = 1;
  Execution execution{};
};

struct DirichletPrior {
  /// `scale` * p(topic). It serves as `Inference::prior`, or as the weights of `SmoothTheta` with tau = 1.
  std::vector<double> alpha{};
  double scale = 0;
  /// Each scale tried, and its log-likelihood a token.
  std::vector<double> scales{};
  std::vector<double> log_likelihoods{};
};

/// The Dirichlet prior over Theta that LDA would pair with these topics. Its mean is `topic_probabilities`, and its
/// scale is the one of a grid under which a random half of each document best predicts the other half. (The
/// likelihood of the same tokens would always choose the least.) `phi` is words x topics.
template <Documents Input, class Derived>
DirichletPrior fit_dirichlet(const Input& documents, const Eigen::MatrixBase<Derived>& phi,
                             const Eigen::VectorXd& topic_probabilities, const DirichletOptions& options = {}) {
  using Scalar = detail::ScalarOf<Derived>;
  detail::require_positive("least_scale", options.least_scale);
  detail::require_positive("greatest_scale - least_scale", options.greatest_scale - options.least_scale);
  detail::require_at_least("scales", options.scales, 2);
  detail::require(topic_probabilities.size() == phi.cols(), "topic_probabilities must have ", phi.cols(),
                  " entries, got ", topic_probabilities.size());
  const Matrix<double> mean =
      detail::to_topics<double>("topic_probabilities", topic_probabilities, detail::EmptyTopics::refuse);
  const Execution execution = detail::resolve(options.execution);
  const auto counts = detail::align(detail::to_corpus<Scalar>(documents), {}, phi.rows()).counts;
  const auto halves = split_tokens(counts, {.test_share = 0.5, .seed = options.seed});

  DirichletPrior best;
  for (int i = 0; i < options.scales; ++i) {
    const double scale =
        options.least_scale * std::pow(options.greatest_scale / options.least_scale, i / (options.scales - 1.0));
    const Matrix<double> alpha = scale * mean;
    const Model<Scalar> model(phi, {}, {.steps = 20, .prior = {alpha.data(), alpha.data() + alpha.size()}});
    const detail::Likelihood likelihood =
        detail::predictive_likelihood<Scalar>(model, halves.train, halves.test, execution);
    const double per_token = likelihood.tokens > 0 ? likelihood.log / likelihood.tokens : 0;
    if (i == 0 || per_token > std::ranges::max(best.log_likelihoods)) {
      best.alpha = model.inference().prior;
      best.scale = scale;
    }
    best.scales.push_back(scale);
    best.log_likelihoods.push_back(per_token);
  }
  return best;
}

}  // namespace kedge
