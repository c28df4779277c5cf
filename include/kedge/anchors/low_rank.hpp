#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>

#include "kedge/anchors/algebra/subspace.hpp"
#include "kedge/anchors/cooccurrence.hpp"

namespace kedge {

/// These are the options of `project()`.
struct ProjectionOptions {
  /// Subspace iteration makes this many rounds. Raising it sharpens the smallest eigenvalues that are kept, and each
  /// round costs one product with Q.
  int rounds = 4;
  /// The iteration carries this many vectors beyond the rank. Raising it sharpens the smallest eigenvalues that are
  /// kept, and makes each round dearer.
  Index oversampling = 12;
  /// Another seed starts the iteration from other random vectors.
  std::uint64_t seed = 1;
};

namespace detail {

/// Each word's row p(. | word), in the coordinates of an orthonormal basis.
template <Real Scalar>
struct Embedding {
  Execution execution;
  WordStatistics statistics;
  Eigen::VectorXd eigenvalues;
  PaddedMatrix<Scalar> points;
};

}  // namespace detail

/// This is a `Cooccurrence` Q projected on its leading eigenvectors, as `project()` returns it. With K topics the true
/// Q has rank K, so the rest is sampling noise. The object holds words x rank numbers and does not refer to the corpus.
/// Copies share their storage.
template <Real Scalar = float>
class LowRankCooccurrence {
 public:
  /// @cond LIBRARY_ONLY
  explicit LowRankCooccurrence(detail::Embedding<Scalar> embedding)
      : embedding_(std::make_shared<const detail::Embedding<Scalar>>(std::move(embedding))) {}
  /// @endcond

  /// Returns the number of rows of Q.
  [[nodiscard]] Index words() const { return embedding_->points.rows(); }

  /// Returns the number of eigenvectors kept. It is less than was asked for if Q has fewer positive eigenvalues.
  [[nodiscard]] Index rank() const { return embedding_->points.cols(); }

  /// Returns the eigenvalues that were kept, the largest first.
  [[nodiscard]] Eigen::VectorXd eigenvalues() const { return embedding_->eigenvalues; }

  /// Returns a point for each word, words x rank. The points have the same inner products as the projected rows p(other
  /// word | word).
  [[nodiscard]] Matrix<Scalar> points() const { return embedding_->points.unpadded(); }

  /// @cond LIBRARY_ONLY
  friend const detail::Embedding<Scalar>& embedding_of(const LowRankCooccurrence& q) { return *q.embedding_; }
  /// @endcond

 private:
  std::shared_ptr<const detail::Embedding<Scalar>> embedding_;
};

namespace detail {

template <Real Scalar>
Eigenpairs<Scalar> leading_eigenpairs(const Operator<Scalar>& q, Index rank, const ProjectionOptions& options) {
  require_at_least("rank", rank, 1);
  require_at_least("rounds", options.rounds, 1);
  require_at_least("oversampling", options.oversampling, 0);
  rank = std::min(rank, q.words());
  const Index first_width = rank + std::min(options.oversampling, q.words());

  // Iteration finds the eigenvalues of largest size. Short documents give Q large negative ones too, which take up
  // room in the subspace; then it is widened, and goes on with half the rounds.
  Eigenpairs<Scalar> pairs;
  for (const Index factor : {1, 2, 4}) {
    const Index width = std::min(factor * first_width, q.words());
    require_memory(q.execution, 3 * PaddedMatrix<Scalar>::bytes(q.words(), width), "projecting ", q.words(),
                   " words to rank ", rank);
    PaddedMatrix<Scalar> basis =
        random_basis<Scalar>(q.words(), width, Random(options.seed + to_size(factor - 1), Stream::subspace));
    for (Index w = 0; w < pairs.basis.rows(); ++w) {
      basis.copy_row(w, pairs.basis, w);
    }
    const int rounds = factor > 1 ? (options.rounds + 1) / 2 : options.rounds;
    pairs = top_eigenpairs(q.execution, q.multiply, std::move(basis), rank, rounds);
    if (pairs.values.size() == rank || pairs.is_complete || width == q.words()) {
      break;
    }
  }
  return pairs;
}

template <Real Scalar>
LowRankCooccurrence<Scalar> embed(const Execution& execution, WordStatistics statistics, Eigenpairs<Scalar> pairs) {
  divide_rows(pairs.images, statistics.probabilities);
  return LowRankCooccurrence<Scalar>(
      {execution, std::move(statistics), std::move(pairs.values), std::move(pairs.images)});
}

}  // namespace detail

/// Removes most of the sampling noise from Q, by keeping its `rank` algebraically largest eigenpairs. Give the number
/// of topics as the rank. Costs O(rounds * (nonzeros + words * rank) * rank).
///
/// @include anchor_stages.cpp
template <Real Scalar>
LowRankCooccurrence<Scalar> project(const Cooccurrence<Scalar>& q, Index rank, const ProjectionOptions& options = {}) {
  const detail::Operator<Scalar>& source = operator_of(q);
  return detail::embed(source.execution, source.statistics, detail::leading_eigenpairs(source, rank, options));
}

}  // namespace kedge
