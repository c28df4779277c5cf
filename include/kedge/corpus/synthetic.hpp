#pragma once

#include <cstdint>

#include "kedge/corpus/counts.hpp"

namespace kedge {

/// The options of `plant_topics()`.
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
Matrix<double> plant_topics(const PlantOptions& options = {});

/// The options of `sample_corpus()`.
struct SampleOptions {
  /// Raising this draws more documents.
  Index documents = 1000;
  /// The median document has this many tokens. Raising it makes all documents longer.
  Index length = 100;
  /// The standard deviation of the logarithm of the length, from 0 to 3. Raising it makes the lengths differ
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
  /// The documents that were drawn.
  Counts<Scalar> counts;
  /// The documents were drawn from these mixtures, documents x topics.
  Matrix<double> theta;
};

namespace detail {

template <Real Scalar>
Sample<Scalar> sample_corpus(const Matrix<double>& phi, const SampleOptions& options);
template <Real Scalar>
Matrix<Scalar> exact_cooccurrence(const Matrix<Scalar>& phi, double alpha);

}  // namespace detail

/// Draws documents from the topics `phi` (words x topics), as latent Dirichlet allocation (LDA) assumes. A larger
/// sample with the same seed begins with the smaller one.
template <Real Scalar = float, class Derived>
Sample<Scalar> sample_corpus(const Eigen::MatrixBase<Derived>& phi, const SampleOptions& options = {}) {
  return detail::sample_corpus<Scalar>(phi.template cast<double>(), options);
}

/// Returns the co-occurrence matrix Q of an endless sample from `phi`, words x words.
///
///     Q = Phi R Phi',   R = E[theta theta']
///
/// Here theta follows the symmetric Dirichlet distribution with the parameter `alpha`. The result takes words^2
/// doubles, so it is for small vocabularies.
template <class Derived>
Matrix<double> exact_cooccurrence(const Eigen::MatrixBase<Derived>& phi, double alpha) {
  return detail::exact_cooccurrence<double>(phi.template cast<double>(), alpha);
}

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/corpus/impl/synthetic.hpp"
#endif
