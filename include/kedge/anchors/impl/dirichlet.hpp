#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "kedge/core/distributions.hpp"
#include "kedge/corpus/blocks/collection.hpp"
#include "kedge/corpus/split.hpp"
#include "kedge/inference/document_em.hpp"
#include "kedge/inference/likelihood.hpp"

namespace kedge::detail {

/// The likelihood of each row of `scored`, under the theta that its row of `observed` gives with this prior. It makes
/// no `Model`, whose other kinds of inference every call of `fit` would then compile.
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

template <Real Scalar>
DirichletPrior fit_dirichlet(CorpusRef<Scalar> documents, const Matrix<Scalar>& phi,
                             const Eigen::VectorXd& topic_shares, const DirichletOptions& options) {
  return dirichlet_of(collection_of(documents), phi, topic_shares, options);
}

}  // namespace kedge::detail
