#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "kedge/core/distributions.hpp"
#include "kedge/core/random.hpp"

namespace kedge {
namespace detail {

/// Draws from a finite distribution by bisecting its running sum.
class Categorical {
 public:
  explicit Categorical(const Row<double>& weights) : running_sum_(to_size(weights.size())) {
    std::partial_sum(weights.begin(), weights.end(), running_sum_.begin());
  }

  Index operator()(Random& random) const {
    return std::ranges::lower_bound(running_sum_, random.uniform() * running_sum_.back()) - running_sum_.begin();
  }

 private:
  std::vector<double> running_sum_;
};

template <Real Scalar>
Sample<Scalar> sample_corpus(const Matrix<double>& phi, const SampleOptions& options) {
  require_at_least("documents", options.documents, 0);
  require_at_least("length", options.length, 1);
  require(options.length_spread >= 0 && options.length_spread <= 3, "length_spread must be from 0 to 3, got ",
          options.length_spread);
  require_positive("alpha", options.alpha);
  const Matrix<double> topics = to_topics<double>("phi", phi, EmptyTopics::refuse);
  std::vector<Categorical> draw_word;
  draw_word.reserve(to_size(topics.cols()));
  for (Index t = 0; t < topics.cols(); ++t) {
    draw_word.emplace_back(topics.col(t));
  }

  Matrix<double> theta(options.documents, topics.cols());
  CountsBuilder<Scalar> builder(topics.rows());
  Random random(options.seed, Stream::sampling);
  for (Index d = 0; d < options.documents; ++d) {
    theta.row(d) = random.dirichlet(topics.cols(), options.alpha);
    const Categorical draw_topic(theta.row(d));
    const double length = static_cast<double>(options.length) * std::exp(options.length_spread * random.normal());
    for (auto left = std::max(1LL, std::llround(length)); left > 0; --left) {
      builder.add(at(draw_word, draw_topic(random))(random), 1);
    }
    builder.end_document();
  }
  return {std::move(builder).finish(), std::move(theta)};
}

template <Real Scalar>
Matrix<Scalar> exact_cooccurrence(const Matrix<Scalar>& phi, double alpha) {
  require_positive("alpha", alpha);
  const Matrix<Scalar> topics = to_topics<Scalar>("phi", phi, EmptyTopics::refuse);
  const double total = alpha * static_cast<double>(topics.cols());
  Matrix<Scalar> moments = Matrix<Scalar>::Constant(topics.cols(), topics.cols(), alpha * alpha);
  moments.diagonal().array() += alpha;
  const Matrix<Scalar> weighted = topics.lazyProduct(moments) / (total * (total + 1));
  return weighted.lazyProduct(topics.transpose());
}

}  // namespace detail

KEDGE_FUNC Matrix<double> plant_topics(const PlantOptions& options) {
  detail::require_at_least("topics", options.topics, 1);
  detail::require_positive("concentration", options.concentration);
  detail::require_fraction("anchor_probability", options.anchor_probability);
  const Index anchors = options.anchor_probability > 0 ? options.topics : 0;
  detail::require_at_least("words", options.words, anchors + 1);

  Matrix<double> phi = Matrix<double>::Zero(options.words, options.topics);
  for (Index t = 0; t < anchors; ++t) {
    phi(t, t) = options.anchor_probability;
  }
  detail::Random random(options.seed, detail::Stream::planting);
  const Index others = options.words - anchors;
  for (Index t = 0; t < options.topics; ++t) {
    const detail::Row<double> draw = random.dirichlet(others, options.concentration);
    for (Index w = 0; w < others; ++w) {
      phi(anchors + w, t) = (1 - options.anchor_probability) * draw[w];
    }
  }
  return phi;
}

}  // namespace kedge
