#pragma once

#include <algorithm>
#include <utility>

#include "kedge/anchors/algebra/subspace.hpp"
#include "kedge/anchors/operator.hpp"
#include "kedge/anchors/options.hpp"

namespace kedge {

template <Real Scalar>
class LowRankCooccurrence;

namespace detail {

/// Each word's row p(. | word), in the coordinates of an orthonormal basis.
template <Real Scalar>
struct Embedding {
  Execution execution;
  WordStatistics statistics;
  Eigen::VectorXd eigenvalues;
  PaddedMatrix<Scalar> points;
};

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
  // Only the last round needs all the documents.
  const auto rough = options.rounds > 1 ? q.sample(rank, options.seed) : nullptr;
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
    int products = 0;
    const auto multiply = [&](const auto& x, auto& out) {
      (rough && ++products < rounds ? rough : q.multiply)(x, out);
    };
    pairs = top_eigenpairs(q.execution, multiply, std::move(basis), rank, rounds);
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
}  // namespace kedge
