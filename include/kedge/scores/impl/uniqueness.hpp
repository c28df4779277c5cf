#pragma once

#include <Eigen/QR>
#include <Eigen/SVD>

#include <algorithm>
#include <limits>

#include "kedge/core/distributions.hpp"
#include "kedge/core/parallel.hpp"

namespace kedge::detail {

/// The least singular value of a tall matrix, or 0 if its columns are dependent up to rounding.
template <class Tall>
double least_singular_value(const Tall& matrix) {
  if (matrix.rows() < matrix.cols()) {
    return 0;
  }
  const Eigen::HouseholderQR<Tall> qr(matrix);
  const Tall triangle = qr.matrixQR().topRows(matrix.cols()).template triangularView<Eigen::Upper>();
  const Eigen::VectorXd values = Eigen::JacobiSVD<Tall, Eigen::NoQRPreconditioner>(triangle).singularValues();
  const double noise = values[0] * static_cast<double>(matrix.rows()) * std::numeric_limits<double>::epsilon();
  return values.minCoeff() > noise ? values.minCoeff() : 0;
}

/// Without column `topic`, and if `zeros_only`, with only the rows in which that column is zero.
inline Eigen::MatrixXd other_topics(const Matrix<double>& phi, Index topic, bool zeros_only) {
  std::vector<Index> rows;
  for (Index w = 0; w < phi.rows(); ++w) {
    if (!zeros_only || phi(w, topic) == 0) {
      rows.push_back(w);
    }
  }
  Eigen::MatrixXd others(std::ssize(rows), phi.cols() - 1);
  for (Index i = 0; i < others.rows(); ++i) {
    for (Index t = 0; t < others.cols(); ++t) {
      others(i, t) = phi(at(rows, i), t < topic ? t : t + 1);
    }
  }
  return others;
}

template <Real Scalar>
Uniqueness uniqueness(const Matrix<Scalar>& phi, const Matrix<Scalar>& theta, const UniquenessOptions& options) {
  using Tall = Eigen::Matrix<std::common_type_t<double, Scalar>, Eigen::Dynamic, Eigen::Dynamic>;
  const Index topics = phi.cols();
  require_at_least("the number of topics", topics, 2);
  require(theta.cols() == topics, "theta must have a column for each of the ", topics, " topics, got ", theta.cols());
  require_fraction("purity_tolerance", options.purity_tolerance);
  const Matrix<Scalar> words = to_topics<Scalar>("phi", phi, EmptyTopics::allow);
  const Matrix<Scalar> mixtures = checked_mixtures<double>("theta", theta.template cast<double>());

  Eigen::VectorXd measure = Eigen::VectorXd::Zero(topics);
  Eigen::VectorXd normalised = measure;
  parallel_for(resolve(options.execution), topics, [&](Index t) {
    measure[t] = least_singular_value<Tall>(other_topics(words, t, true));
    if (measure[t] > 0) {
      normalised[t] = measure[t] / std::max(measure[t], least_singular_value<Tall>(other_topics(words, t, false)));
    }
  });

  // The two conditions imply the rank, provided that no topic is all zeros.
  Uniqueness result{.is_unique = (column_sums(words) > 0).all(),
                    .measure = with_mean(measure),
                    .normalised_measure = with_mean(normalised)};
  for (Index t = 0; t < topics; ++t) {
    result.has_pure_document.push_back((mixtures.col(t).array() >= 1 - options.purity_tolerance).any());
    result.has_independent_zeros.push_back(measure[t] > 0);
    result.is_unique = result.is_unique && result.has_pure_document.back() && result.has_independent_zeros.back();
  }
  return result;
}

}  // namespace kedge::detail
