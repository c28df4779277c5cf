#pragma once

#include <utility>

#include "kedge/anchors/bayes_step.hpp"
#include "kedge/anchors/squared_error.hpp"

namespace kedge {

template <Real Scalar>
Recovery<Scalar> recover_l2(const Cooccurrence<Scalar>& q, const std::vector<Anchor>& anchors,
                            const RecoveryOptions& options) {
  const detail::Operator<Scalar>& source = operator_of(q);
  const Eigen::VectorXd& probabilities = source.statistics.probabilities;
  const auto words = detail::words_to_recover<Scalar>(source.execution, probabilities, anchors, options);
  const detail::Mixtures<Scalar> found =
      detail::nearest_mixtures(source, detail::anchor_columns(source, anchors), words, options);
  return detail::bayes_step(found.weights, probabilities, anchors, std::ssize(words), found.converged);
}

template <Real Scalar>
Recovery<Scalar> recover_l2(const LowRankCooccurrence<Scalar>& q, const std::vector<Anchor>& anchors,
                            const RecoveryOptions& options) {
  const detail::Embedding<Scalar>& embedding = embedding_of(q);
  const Eigen::VectorXd& probabilities = embedding.statistics.probabilities;
  const auto words = detail::words_to_recover<Scalar>(embedding.execution, probabilities, anchors, options);
  const detail::PaddedMatrix<Scalar> columns = detail::anchor_points(embedding, anchors).transposed();
  detail::PaddedMatrix<Scalar> products(q.words(), std::ssize(anchors));
  detail::multiply(embedding.execution, embedding.points, columns, products);
  const detail::Mixtures<Scalar> found = detail::nearest_mixtures(
      embedding.execution, std::move(products),
      inner_products(embedding.execution, columns, columns, detail::Shape::upper), words, options);
  return detail::bayes_step(found.weights, probabilities, anchors, std::ssize(words), found.converged);
}

}  // namespace kedge
