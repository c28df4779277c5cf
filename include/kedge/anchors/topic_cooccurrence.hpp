#pragma once

#include "kedge/anchors/algebra/pseudo_inverse.hpp"
#include "kedge/anchors/cooccurrence.hpp"

namespace kedge {

/// Returns the probability that two tokens of a document have each pair of topics. It is the topics x topics matrix R
/// for which Phi R Phi' is nearest to Q. With P the pseudo-inverse of `phi` (words x topics),
///
///     R = P Q P'
///
/// Noise can make entries negative. Costs O(topics * (nonzeros + words * topics)).
template <Real Scalar, class Derived>
Matrix<double> topic_cooccurrence(const Cooccurrence<Scalar>& q, const Eigen::MatrixBase<Derived>& phi) {
  detail::require(phi.rows() == q.words(), "phi must have a row for each of the ", q.words(), " words, got ",
                  phi.rows());
  const detail::Operator<Scalar>& source = operator_of(q);
  const detail::PaddedMatrix<Scalar> topics(detail::to_topics<Scalar>("phi", phi, detail::EmptyTopics::allow));
  detail::PaddedMatrix<Scalar> image(topics.rows(), topics.cols());
  source.multiply(topics, image);
  const detail::PaddedMatrix<double> gram(inner_products(source.execution, topics, topics));
  const Matrix<double> inverse = detail::pseudo_inverse<Scalar>(source.execution.kernels, gram).matrix.unpadded();
  const Matrix<double> half = inverse.lazyProduct(inner_products(source.execution, topics, image));
  const Matrix<double> r = half.lazyProduct(inverse);
  return (r + r.transpose()) / 2;
}

}  // namespace kedge
