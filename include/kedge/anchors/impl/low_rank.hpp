#pragma once

#include <utility>

#include "kedge/anchors/embedding.hpp"

namespace kedge {

template <Real Scalar>
LowRankCooccurrence<Scalar>::LowRankCooccurrence(detail::Embedding<Scalar> embedding)
    : embedding_(std::make_shared<const detail::Embedding<Scalar>>(std::move(embedding))) {}

template <Real Scalar>
Index LowRankCooccurrence<Scalar>::words() const {
  return embedding_->points.rows();
}

template <Real Scalar>
Index LowRankCooccurrence<Scalar>::rank() const {
  return embedding_->points.cols();
}

template <Real Scalar>
Eigen::VectorXd LowRankCooccurrence<Scalar>::eigenvalues() const {
  return embedding_->eigenvalues;
}

template <Real Scalar>
Matrix<Scalar> LowRankCooccurrence<Scalar>::points() const {
  return embedding_->points.unpadded();
}

template <Real Scalar>
LowRankCooccurrence<Scalar> project(const Cooccurrence<Scalar>& q, Index rank, const ProjectionOptions& options) {
  const detail::Operator<Scalar>& source = operator_of(q);
  return detail::embed(source.execution, source.statistics, detail::leading_eigenpairs(source, rank, options));
}

}  // namespace kedge
