#pragma once

#include <cstdint>
#include <vector>

#include "kedge/core/execution.hpp"
#include "kedge/corpus/training_documents.hpp"

namespace kedge {

/// The options of `fit_dirichlet()`. The scales that it tries are evenly spaced in their logarithm.
struct DirichletOptions {
  /// The smallest scale that is tried. Raising it rules out weak priors.
  double min_scale = 0.01;
  /// The largest scale that is tried. Raising it allows stronger priors, which mix more topics into a document.
  double max_scale = 100;
  /// How many scales are tried. Raising it makes the grid finer, and each costs one transform of half the tokens.
  int scales = 17;
  /// Another seed divides each document into other halves.
  std::uint64_t seed = 1;
  /// The threads, vector kernels and memory limit of the call.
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

template <Real Value>
class Collection;

template <Real Scalar>
DirichletPrior dirichlet_of(const Collection<Scalar>& corpus, const Matrix<Scalar>& phi,
                            const Eigen::VectorXd& topic_shares, const DirichletOptions& options);
template <Real Scalar>
DirichletPrior fit_dirichlet(CorpusRef<Scalar> documents, const Matrix<Scalar>& phi,
                             const Eigen::VectorXd& topic_shares, const DirichletOptions& options);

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
  return detail::fit_dirichlet<Scalar>(detail::to_stored<Scalar>(documents), phi.template cast<Scalar>(), topic_shares,
                                       options);
}

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/anchors/impl/dirichlet.hpp"
#endif
