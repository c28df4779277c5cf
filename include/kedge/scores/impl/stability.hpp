#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace kedge {
namespace detail {

inline double divergence_term(double a, double b) { return a > 0 ? a * std::log(a / b) : 0; }

inline double distance_between(const RowView<const double>& a, const RowView<const double>& b, TopicDistance distance) {
  if (distance == TopicDistance::l1) {
    return (a - b).abs().sum();
  }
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

/// The mean, over the topics of `from`, of the distance to the nearest topic of `to`.
template <Real Scalar>
double nearest_topic_distance(const Model<Scalar>& from, const Model<Scalar>& to, TopicDistance distance) {
  require(from.words() == to.words() &&
              (from.vocabulary().empty() || to.vocabulary().empty() || from.vocabulary() == to.vocabulary()),
          "the models must have the same words in the same order, got vocabularies of ", from.words(), " and ",
          to.words());
  const PaddedMatrix<double> a(from.only().phi().transpose());
  const PaddedMatrix<double> b(to.only().phi().transpose());
  double total = 0;
  for (Index t = 0; t < a.rows(); ++t) {
    double nearest = std::numeric_limits<double>::infinity();
    for (Index s = 0; s < b.rows(); ++s) {
      nearest = std::min(nearest, distance_between(a.row(t), b.row(s), distance));
    }
    total += nearest;
  }
  return total / static_cast<double>(a.rows());
}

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
  detail::parallel_for(detail::resolve(options.execution), count * count, [&](Index pair) {
    if (pair / count != pair % count) {
      distances(pair) = detail::nearest_topic_distance(detail::at(restarts, pair / count),
                                                       detail::at(restarts, pair % count), options.distance);
    }
  });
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
  detail::parallel_for(detail::resolve(options.execution), distances.size(), [&](Index i) {
    distances[i] = detail::nearest_topic_distance(reference, detail::at(restarts, i), options.distance);
  });
  return detail::estimate_mean(distances);
}

}  // namespace kedge
