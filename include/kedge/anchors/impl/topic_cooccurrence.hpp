#pragma once

#include "kedge/anchors/algebra/pseudo_inverse.hpp"
#include "kedge/anchors/operator.hpp"
#include "kedge/core/distributions.hpp"

namespace kedge::detail {

template <Real Scalar>
Matrix<double> topic_cooccurrence(const Cooccurrence<Scalar>& q, const Matrix<Scalar>& phi) {
  require(phi.rows() == q.words(), "phi must have a row for each of the ", q.words(), " words, got ", phi.rows());
  const Operator<Scalar>& source = operator_of(q);
  const PaddedMatrix<Scalar> topics(to_topics<Scalar>("phi", phi, EmptyTopics::allow));
  PaddedMatrix<Scalar> image(topics.rows(), topics.cols());
  source.multiply(topics, image);
  const PaddedMatrix<double> gram(inner_products(source.execution, topics, topics));
  const Matrix<double> inverse = pseudo_inverse<Scalar>(source.execution.kernels, gram).matrix.unpadded();
  const Matrix<double> half = inverse.lazyProduct(inner_products(source.execution, topics, image));
  const Matrix<double> r = half.lazyProduct(inverse);
  return (r + r.transpose()) / 2;
}

}  // namespace kedge::detail
