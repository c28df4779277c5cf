#pragma once

// A mixture is a multiple of the prior, and an excess that the words account for. The similarity is Bhattacharyya's
// coefficient of two excesses, which is the inner product of their square roots. Where a document has one
// topic, it is that of the excesses themselves: the chance of the same topic. Roots would pair doubt with doubt.

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "kedge/core/distributions.hpp"
#include "kedge/core/leaders.hpp"

namespace kedge {
namespace detail {

/// The length of the point of a document that is all excess. So no inner product leaves 32 bits.
inline constexpr double point_scale = std::numeric_limits<std::int16_t>::max();

}  // namespace detail

template <Real Scalar>
DocumentIndex::DocumentIndex(const Model<Scalar>& model, const Matrix<Scalar>& theta)
    : has_one_topic_(model.inference().one_topic) {
  detail::require(model.inference().covariates.empty(), "the model has covariates, so index the corpus and not theta");
  detail::require(theta.cols() == model.topics(), "theta must have a column for each of the ", model.topics(),
                  " topics, got ", theta.cols());
  detail::require_non_negative("theta", theta);
  const std::size_t topics = detail::to_size(model.topics());
  std::vector<Scalar> prior(topics);
  model.inferencer().infer({}, prior);
  prior_.assign(prior.begin(), prior.end());
  points_.resize(detail::to_size(theta.size()));
  for (std::size_t first = 0; first < points_.size(); first += topics) {
    place<Scalar>({theta.data() + first, topics}, {points_.data() + first, topics});
  }
}

template <Real Scalar>
void DocumentIndex::place(std::span<const Scalar> mixture, std::span<std::int16_t> point) const {
  const double sum = std::accumulate(mixture.begin(), mixture.end(), 0.0);
  double multiple = sum;
  for (std::size_t t = 0; t < mixture.size(); ++t) {
    if (multiple * prior_[t] > static_cast<double>(mixture[t])) {
      multiple = static_cast<double>(mixture[t]) / prior_[t];
    }
  }
  // Or the root of a rounding error would count.
  multiple *= 1 + 1e-5;
  for (std::size_t t = 0; t < mixture.size() && sum > 0; ++t) {
    const double excess = std::max(static_cast<double>(mixture[t]) - multiple * prior_[t], 0.0) / sum;
    point[t] = static_cast<std::int16_t>(detail::point_scale * (has_one_topic_ ? excess : std::sqrt(excess)));
  }
}

KEDGE_FUNC std::vector<Neighbour> DocumentIndex::nearest_to_mixture(const Matrix<double>& query, Index count) const {
  detail::require(std::min(query.rows(), query.cols()) == 1 && query.size() == std::ssize(prior_),
                  "the query must be one row of ", prior_.size(), " topics, got ", query.rows(), " x ", query.cols());
  detail::require_non_negative("query", query);
  std::vector<std::int16_t> point(prior_.size());
  place<double>({query.data(), point.size()}, point);
  return search(point, count, -1);
}

KEDGE_FUNC std::vector<Neighbour> DocumentIndex::nearest_to_document(Index document, Index count) const {
  detail::require(document >= 0 && document < documents(), "the index has ", documents(),
                  " documents, and none has the number ", document);
  return search(std::span(points_).subspan(detail::to_size(document) * prior_.size(), prior_.size()), count, document);
}

KEDGE_FUNC std::vector<Neighbour> DocumentIndex::search(std::span<const std::int16_t> point, Index count,
                                                        Index left_out) const {
  detail::require_at_least("count", count, 0);
  const auto product_with = [&](Index d) {
    return std::inner_product(point.begin(), point.end(), points_.data() + d * std::ssize(point), std::int32_t{0});
  };
  detail::Leaders leaders(detail::to_size(std::min(count, documents())));
  for (Index d = 0, size = documents(); d < size; ++d) {
    if (const std::int32_t product = product_with(d); product > 0 && d != left_out) {
      leaders.offer(d, product);
    }
  }
  const std::vector<Index> ids = leaders.ids();
  std::vector<Neighbour> found(ids.size());
  std::ranges::transform(ids, found.begin(), [&](Index d) {
    return Neighbour{d, product_with(d) / (detail::point_scale * detail::point_scale)};
  });
  return found;
}

}  // namespace kedge
