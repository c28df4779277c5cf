#pragma once

#include "kedge/anchors/cooccurrence.hpp"

namespace kedge {
namespace detail {

template <Real Scalar>
Matrix<double> topic_cooccurrence(const Cooccurrence<Scalar>& q, const Matrix<Scalar>& phi);

}  // namespace detail

/// Returns the probability that two tokens of a document have each pair of topics. It is the topics x topics matrix R
/// for which Phi R Phi' is nearest to Q. With P the pseudo-inverse of `phi` (words x topics),
///
///     R = P Q P'
///
/// Noise can make entries negative. Costs O(topics * (nonzeros + words * topics)).
template <Real Scalar, class Derived>
Matrix<double> topic_cooccurrence(const Cooccurrence<Scalar>& q, const Eigen::MatrixBase<Derived>& phi) {
  return detail::topic_cooccurrence<Scalar>(q, phi.template cast<Scalar>());
}

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/anchors/impl/topic_cooccurrence.hpp"
#endif
