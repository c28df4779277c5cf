#pragma once

#include <Eigen/QR>
#include <Eigen/SVD>

#include <algorithm>
#include <limits>
#include <vector>

#include "kedge/core/distributions.hpp"
#include "kedge/core/parallel.hpp"
#include "kedge/scores/topic_scores.hpp"

namespace kedge {

/// These are the options of `uniqueness()`.
struct UniquenessOptions {
  /// A document is pure if its other topics have at most this share of it. Raising it counts more documents as pure.
  /// Zeros of Phi must still be exact.
  double purity_tolerance = 1e-6;
  /// This sets the threads, the vector kernels and the memory limit of the call.
  Execution execution{};
};

/// This tells whether Phi and Theta are the only factors of their product, up to the order of the topics.
struct Uniqueness {
  /// This is true if no topic is all zeros, and every topic has a pure document and independent zeros. That is enough
  /// for uniqueness, but not necessary.
  bool is_unique = false;
  /// This is true for a topic if some document consists of that topic alone.
  std::vector<bool> has_pure_document{};
  /// This is true for a topic if, on the words that it lacks, the other topics are linearly independent.
  std::vector<bool> has_independent_zeros{};
  /// This tells how firmly each topic has independent zeros (Irkhin's thesis). It is the least singular value of the
  /// other topics on the words that the topic lacks, or 0.
  TopicScores measure{};
  /// This is `measure` divided by the least singular value of the other topics on all words, from 0 to 1.
  TopicScores normalised_measure{};
};

namespace detail {

/// Of a tall matrix's columns; 0 if they are dependent, up to rounding.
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

}  // namespace detail

/// Tests whether any other topics could give the same probabilities. `phi` is words x topics, with two topics or more,
/// and `theta` is documents x topics. Costs O(words * topics^3).
template <class Derived, class Mixtures>
Uniqueness uniqueness(const Eigen::MatrixBase<Derived>& phi, const Eigen::MatrixBase<Mixtures>& theta,
                      const UniquenessOptions& options = {}) {
  using Tall = Eigen::Matrix<std::common_type_t<double, typename Derived::Scalar>, Eigen::Dynamic, Eigen::Dynamic>;
  const Index topics = phi.cols();
  detail::require_at_least("the number of topics", topics, 2);
  detail::require(theta.cols() == topics, "theta must have a column for each of the ", topics, " topics, got ",
                  theta.cols());
  detail::require_fraction("purity_tolerance", options.purity_tolerance);
  const Matrix<double> words = detail::to_topics<double>("phi", phi, detail::EmptyTopics::allow);
  const Matrix<double> mixtures = detail::checked_mixtures<double>("theta", theta.template cast<double>());

  Eigen::VectorXd measure = Eigen::VectorXd::Zero(topics);
  Eigen::VectorXd normalised = measure;
  detail::parallel_for(detail::resolve(options.execution), topics, [&](Index t) {
    measure[t] = detail::least_singular_value<Tall>(detail::other_topics(words, t, true));
    if (measure[t] > 0) {
      normalised[t] =
          measure[t] / std::max(measure[t], detail::least_singular_value<Tall>(detail::other_topics(words, t, false)));
    }
  });

  // The two conditions imply the rank, provided that no topic is all zeros.
  Uniqueness result{.is_unique = (detail::column_sums(words) > 0).all(),
                    .measure = detail::with_mean(measure),
                    .normalised_measure = detail::with_mean(normalised)};
  for (Index t = 0; t < topics; ++t) {
    result.has_pure_document.push_back((mixtures.col(t).array() >= 1 - options.purity_tolerance).any());
    result.has_independent_zeros.push_back(measure[t] > 0);
    result.is_unique = result.is_unique && result.has_pure_document.back() && result.has_independent_zeros.back();
  }
  return result;
}

}  // namespace kedge
