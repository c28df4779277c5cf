#pragma once

#include <algorithm>
#include <cmath>

#include "kedge/scores/overlaps.hpp"

namespace kedge {
namespace detail {

inline double divergence_term(double a, double b) { return a > 0 ? a * std::log(a / b) : 0; }

/// For any distance but l1.
inline double distance_between(const RowView<const double>& a, const RowView<const double>& b, TopicDistance distance) {
  double total = 0;
  double terms = 0;
  for (Index w = 0; w < a.size(); ++w) {
    const double middle = (a[w] + b[w]) / 2;
    if (distance == TopicDistance::kl) {
      total += divergence_term(a[w], std::max(b[w], std::min(a[w], probability_floor)));
    } else if (distance == TopicDistance::jensen_shannon) {
      total += divergence_term(a[w], middle) + divergence_term(b[w], middle);
    } else if (std::max(a[w], b[w]) > 1e-20) {
      total += std::abs(a[w] - b[w]) / middle;
      ++terms;
    }
  }
  return total / std::max(terms, 1.0);
}

/// From each topic of `from` to each of `to`.
template <Real Scalar>
Matrix<double> topic_distances(const Model<Scalar>& from, const Model<Scalar>& to, const StabilityOptions& options) {
  require(from.words() == to.words() &&
              (from.vocabulary().empty() || to.vocabulary().empty() || from.vocabulary() == to.vocabulary()),
          "the models must have the same words in the same order, got vocabularies of ", from.words(), " and ",
          to.words());
  const Model<Scalar> first = from.only();
  const Model<Scalar> second = to.only();
  if (options.distance == TopicDistance::l1) {
    // Summed as the overlaps are, so that equal topics are at exactly 0.
    const auto sums_of = [&](const Model<Scalar>& model) {
      return column_overlaps(options.execution, padded_phi(model), PaddedMatrix<Scalar>::constant(model.words(), 1, 2));
    };
    Matrix<double> distances = -2 * column_overlaps(options.execution, padded_phi(first), padded_phi(second));
    distances.colwise() += sums_of(first).col(0);
    distances.rowwise() += sums_of(second).col(0).transpose();
    return distances.cwiseMax(0);
  }
  const PaddedMatrix<double> a(first.phi().transpose());
  const PaddedMatrix<double> b(second.phi().transpose());
  Matrix<double> distances(a.rows(), b.rows());
  parallel_for(resolve(options.execution), a.rows(), [&](Index t) {
    for (Index s = 0; s < b.rows(); ++s) {
      distances(t, s) = distance_between(a.row(t), b.row(s), options.distance);
    }
  });
  return distances;
}

inline double mean_to_nearest(const Matrix<double>& distances) { return distances.rowwise().minCoeff().mean(); }

inline Estimate estimate_mean(const Eigen::ArrayXd& values) {
  const auto count = static_cast<double>(values.size());
  const double mean = values.mean();
  return {mean, count > 1 ? std::sqrt((values - mean).square().sum() / (count - 1) / count) : 0};
}

}  // namespace detail

template <Real Scalar>
Estimate instability(const std::vector<Model<Scalar>>& restarts, const StabilityOptions& options) {
  const Index count = std::ssize(restarts);
  detail::require_at_least("the number of restarts", count, 2);
  Matrix<double> distances = Matrix<double>::Zero(count, count);
  for (Index i = 0; i < count; ++i) {
    for (Index j = 0; j < i; ++j) {
      const Model<Scalar>& first = detail::at(restarts, i);
      const Model<Scalar>& second = detail::at(restarts, j);
      const Matrix<double> forth = detail::topic_distances(first, second, options);
      distances(i, j) = detail::mean_to_nearest(forth);
      distances(j, i) = detail::mean_to_nearest(options.distance == TopicDistance::kl
                                                    ? detail::topic_distances(second, first, options)
                                                    : Matrix<double>(forth.transpose()));
    }
  }
  // Pairs that share a model are not independent, so the error is the jackknife's over models.
  const auto n = static_cast<double>(count);
  const Eigen::ArrayXd by_model = (distances + distances.transpose()).rowwise().sum() / (2 * (n - 1));
  Estimate estimate = detail::estimate_mean(by_model);
  estimate.standard_error *= count > 2 ? 2 * (n - 1) / (n - 2) : 0;
  return estimate;
}

template <Real Scalar>
Estimate bias(const std::vector<Model<Scalar>>& restarts, const Model<Scalar>& reference,
              const StabilityOptions& options) {
  detail::require_at_least("the number of restarts", std::ssize(restarts), 1);
  Eigen::ArrayXd distances(std::ssize(restarts));
  for (Index i = 0; i < distances.size(); ++i) {
    distances[i] = detail::mean_to_nearest(detail::topic_distances(reference, detail::at(restarts, i), options));
  }
  return detail::estimate_mean(distances);
}

}  // namespace kedge
