#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "kedge/corpus/blocks/collection.hpp"
#include "kedge/corpus/split.hpp"
#include "kedge/inference/likelihood.hpp"
#include "kedge/model/model.hpp"

namespace kedge {

/// These are the options of `fit_dirichlet()`. The scales that it tries are evenly spaced in their logarithm.
struct DirichletOptions {
  /// This is the smallest scale that is tried. Raising it rules out weak priors.
  double min_scale = 0.01;
  /// This is the largest scale that is tried. Raising it allows stronger priors, which mix more topics into a document.
  double max_scale = 100;
  /// This many scales are tried. Raising it makes the grid finer, and each costs one transform of half the tokens.
  int scales = 17;
  /// Another seed divides each document into other halves.
  std::uint64_t seed = 1;
  /// This sets the threads, the vector kernels and the memory limit of the call.
  Execution execution{};
};

/// `fit_dirichlet()` returns the prior that it chose, and how each scale did.
struct DirichletPrior {
  /// The prior is `scale` times p(topic). It serves as `Inference::prior`, or as the weights of `SmoothTheta` with tau
  /// = 1.
  std::vector<double> alpha{};
  /// This scale predicted best.
  double scale = 0;
  /// These scales were tried.
  std::vector<double> scales{};
  /// Each of `scales` gave this log-likelihood for each token.
  std::vector<double> log_likelihoods{};
};

namespace detail {

/// Of `scored`, each document under the theta that the same row of `observed` gives with this prior. It makes no
/// `Model`, whose other kinds of inference every call of `fit` would then compile.
template <Real Scalar>
Likelihood completion_likelihood(const Execution& execution, const PaddedMatrix<Scalar>& phi, const Row<Scalar>& prior,
                                 const Counts<Scalar>& observed, const Counts<Scalar>& scored) {
  constexpr int steps = 20;
  std::vector<Scalar> probabilities(to_size(scored.nonzeros()));
  parallel_for(execution, split_evenly(scored.documents(), 32), [&](Range documents) {
    DocumentEm<Scalar> em(execution.kernels, phi, {.prior = &prior});
    const LossFunction<Scalar> log_loss;
    for (Index d = documents.begin; d < documents.end; ++d) {
      em.start(observed.document(d), d);
      for (int step = 0; step < steps; ++step) {
        em.expect(log_loss);
        em.maximise();
      }
      dot_rows(execution.kernels, PickedRows<Scalar>(phi, scored.document(d).words), em.theta().data(),
               probabilities.data() + scored.offset(d));
    }
  });
  return likelihood_of(execution.kernels, scored.values(), probabilities.data());
}

template <Real Scalar>
DirichletPrior dirichlet_of(const Collection<Scalar>& corpus, const Matrix<Scalar>& phi,
                            const Eigen::VectorXd& topic_shares, const DirichletOptions& options) {
  require_positive("min_scale", options.min_scale);
  require_positive("max_scale - min_scale", options.max_scale - options.min_scale);
  require_at_least("scales", options.scales, 2);
  require(phi.rows() == corpus.words(), "the documents have ", corpus.words(), " words (columns), but phi has ",
          phi.rows());
  require(topic_shares.size() == phi.cols(), "topic_shares must have ", phi.cols(), " entries, got ",
          topic_shares.size());
  Matrix<double> mean(topic_shares.size(), 1);
  std::copy_n(topic_shares.data(), mean.size(), mean.data());
  mean = checked_topics("topic_shares", std::move(mean), EmptyTopics::refuse);
  const Execution execution = resolve(options.execution);
  const PaddedMatrix<Scalar> topics(
      checked_topics("phi", phi, EmptyTopics::allow, modality_ids_of(corpus.vocabulary())));

  DirichletPrior best;
  Row<Scalar> alpha(mean.size());
  for (int i = 0; i < options.scales; ++i) {
    const double scale =
        options.min_scale * std::pow(options.max_scale / options.min_scale, i / (options.scales - 1.0));
    for (Index t = 0; t < mean.size(); ++t) {
      alpha[t] = static_cast<Scalar>(scale * mean(t, 0));
    }
    Likelihood likelihood;
    corpus.for_each_counts([&](const Counts<Scalar>& counts) {
      const SplitOptions halves{.test_share = 0.5, .seed = options.seed};
      likelihood += completion_likelihood(execution, topics, alpha, part_of_tokens(counts, halves, false),
                                          part_of_tokens(counts, halves, true));
    });
    corpus.ranks().sum_each(likelihood.log, likelihood.tokens);
    const double per_token = likelihood.tokens > 0 ? likelihood.log / likelihood.tokens : 0;
    if (i == 0 || per_token > std::ranges::max(best.log_likelihoods)) {
      best.scale = scale;
    }
    best.scales.push_back(scale);
    best.log_likelihoods.push_back(per_token);
  }
  for (Index t = 0; t < mean.size(); ++t) {
    best.alpha.push_back(best.scale * mean(t, 0));
  }
  return best;
}

}  // namespace detail

/// Returns the Dirichlet prior over Theta that latent Dirichlet allocation would pair with these topics. `phi` is words
/// x topics, and the prior's mean is `topic_shares`.
///
/// The scale is chosen from a grid, so that a random half of each document best predicts the other half. The likelihood
/// of the same tokens would always choose the least scale.
template <TrainingDocuments Input, class Derived>
DirichletPrior fit_dirichlet(const Eigen::MatrixBase<Derived>& phi, const Eigen::VectorXd& topic_shares,
                             Input&& documents,  // NOLINT(*-missing-std-forward)
                             const DirichletOptions& options = {}) {
  using Scalar = detail::ScalarOf<Derived>;
  return detail::dirichlet_of<Scalar>(detail::to_collection<Scalar>(documents), phi.template cast<Scalar>(),
                                      topic_shares, options);
}

}  // namespace kedge
