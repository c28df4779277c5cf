#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

#include "kedge/core/distributions.hpp"
#include "kedge/core/random.hpp"
#include "kedge/corpus/counts.hpp"

namespace kedge {

/// These are the options of `plant_topics()`.
struct PlantOptions {
  /// Raising this gives the topics a larger vocabulary.
  Index words = 1000;
  /// Raising this plants more topics.
  Index topics = 10;
  /// The topics are drawn from a Dirichlet distribution with this parameter. Raising it makes them flatter and more
  /// alike.
  double concentration = 0.1;
  /// Word t is the anchor of topic t: it has this probability there, and none elsewhere. Raising it makes the topics
  /// easier to recover, and 0 plants no anchors.
  double anchor_probability = 0.02;
  /// Another seed plants other topics.
  std::uint64_t seed = 1;
};

/// Returns random topics, words x topics, to sample a corpus from and to compare a fit with.
inline Matrix<double> plant_topics(const PlantOptions& options = {}) {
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

/// These are the options of `sample_corpus()`.
struct SampleOptions {
  /// Raising this draws more documents.
  Index documents = 1000;
  /// The median document has this many tokens. Raising it makes all documents longer.
  Index length = 100;
  /// This is the standard deviation of the logarithm of the length, from 0 to 3. Raising it makes the lengths differ
  /// more, and at 0 all documents are equally long.
  double length_spread = 0;
  /// Theta is drawn from a Dirichlet distribution with this parameter. Raising it mixes more topics into a document.
  double alpha = 0.1;
  /// Another seed draws other documents.
  std::uint64_t seed = 1;
};

/// `sample_corpus()` returns synthetic documents together with their true topics.
template <Real Scalar = float>
struct Sample {
  /// These are the documents that were drawn.
  Counts<Scalar> counts;
  /// The documents were drawn from these mixtures, documents x topics.
  Matrix<double> theta;
};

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

}  // namespace detail

/// Draws documents from the topics `phi` (words x topics), as latent Dirichlet allocation (LDA) assumes. A larger
/// sample with the same seed begins with the smaller one.
template <Real Scalar = float, class Derived>
Sample<Scalar> sample_corpus(const Eigen::MatrixBase<Derived>& phi, const SampleOptions& options = {}) {
  detail::require_at_least("documents", options.documents, 0);
  detail::require_at_least("length", options.length, 1);
  detail::require(options.length_spread >= 0 && options.length_spread <= 3, "length_spread must be from 0 to 3, got ",
                  options.length_spread);
  detail::require_positive("alpha", options.alpha);
  const Matrix<double> topics = detail::to_topics<double>("phi", phi, detail::EmptyTopics::refuse);
  std::vector<detail::Categorical> draw_word;
  draw_word.reserve(detail::to_size(topics.cols()));
  for (Index t = 0; t < topics.cols(); ++t) {
    draw_word.emplace_back(topics.col(t));
  }

  Matrix<double> theta(options.documents, topics.cols());
  detail::CountsBuilder<Scalar> builder(topics.rows());
  detail::Random random(options.seed, detail::Stream::sampling);
  for (Index d = 0; d < options.documents; ++d) {
    theta.row(d) = random.dirichlet(topics.cols(), options.alpha);
    const detail::Categorical draw_topic(theta.row(d));
    const double length = static_cast<double>(options.length) * std::exp(options.length_spread * random.normal());
    for (auto left = std::max(1LL, std::llround(length)); left > 0; --left) {
      builder.add(detail::at(draw_word, draw_topic(random))(random), 1);
    }
    builder.end_document();
  }
  return {std::move(builder).finish(), std::move(theta)};
}

/// Returns the co-occurrence matrix Q of an endless sample from `phi`, words x words.
///
///     Q = Phi R Phi',   R = E[theta theta']
///
/// Here theta follows the symmetric Dirichlet distribution with the parameter `alpha`. The result takes words^2
/// doubles, so it is for small vocabularies.
template <class Derived>
Matrix<double> exact_cooccurrence(const Eigen::MatrixBase<Derived>& phi, double alpha) {
  detail::require_positive("alpha", alpha);
  const Matrix<double> topics = detail::to_topics<double>("phi", phi, detail::EmptyTopics::refuse);
  const double total = alpha * static_cast<double>(topics.cols());
  Matrix<double> moments = Matrix<double>::Constant(topics.cols(), topics.cols(), alpha * alpha);
  moments.diagonal().array() += alpha;
  const Matrix<double> weighted = topics.lazyProduct(moments) / (total * (total + 1));
  return weighted.lazyProduct(topics.transpose());
}

}  // namespace kedge
