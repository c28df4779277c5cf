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
  const Execution& execution = source.execution;
  const PaddedMatrix<double> gram(inner_products(execution, topics, topics, Shape::upper));
  const PaddedMatrix<double> inverse = pseudo_inverse<Scalar>(execution, gram).matrix;
  const PaddedMatrix<double> middle(inner_products(execution, topics, image, Shape::upper));
  return inner_products(execution, PaddedMatrix<double>(inner_products(execution, middle, inverse)), inverse,
                        Shape::upper);
}

}  // namespace kedge::detail
