#pragma once

// The mixtures of the anchors' rows that are nearest to the words' rows in squared error.

#include <span>
#include <utility>
#include <vector>

#include "kedge/anchors/exponentiated_gradient.hpp"
#include "kedge/anchors/operator.hpp"

namespace kedge::detail {

/// |y - X' c|^2 for each word's row y, through H = X X' and b = X y alone. Its gradient is 2 (H c - b).
template <Real Scalar>
struct SquaredError {
  Kernels kernels;
  /// 2 H, and 2 b for every word.
  const PaddedMatrix<Scalar>& gram;
  const PaddedMatrix<Scalar>& targets;

  void gradients(std::span<const Index> words, const PaddedMatrix<Scalar>& points, PaddedMatrix<Scalar>& out) const {
    multiply_rows(kernels, points, gram, {0, std::ssize(words)}, out);
    for (Index i = 0; i < std::ssize(words); ++i) {
      add_multiple(kernels, Scalar{-1}, targets.data(at(words, i)), out.stride(), out.data(i));
    }
  }
};

template <Real Scalar>
struct Mixtures {
  /// p(topic | word), with zeros for the words that were not asked for.
  PaddedMatrix<Scalar> weights;
  Index converged = 0;
};

/// `products` holds the inner product of each word's row with each anchor's, and `anchor_gram` those of the anchors.
template <Real Scalar>
Mixtures<Scalar> nearest_mixtures(const Execution& execution, PaddedMatrix<Scalar> products,
                                  const Matrix<double>& anchor_gram, const std::vector<Index>& words,
                                  const RecoveryOptions& options) {
  // Dividing by the anchors' mean squared norm makes the gap relative, and 1 a fair first rate.
  double mean_norm = 0;
  for (Index t = 0; t < anchor_gram.rows(); ++t) {
    mean_norm += anchor_gram(t, t) / static_cast<double>(anchor_gram.rows());
  }
  for (Index w = 0; w < products.rows(); ++w) {
    products.row(w) *= 2 * reciprocal<Scalar>(mean_norm);
  }
  PaddedMatrix<double> scaled_gram(anchor_gram);
  for (Index t = 0; t < scaled_gram.rows(); ++t) {
    scaled_gram.scale_row(t, 2 * reciprocal<double>(mean_norm));
  }
  const PaddedMatrix<Scalar> gram(scaled_gram.view());
  const SquaredError<Scalar> objective{execution.kernels, gram, products};

  PaddedMatrix<Scalar> weights(products.rows(), products.cols());
  const Index converged = parallel_sum(execution, split_evenly(std::ssize(words), 48), Index{0}, [&](Range batch) {
    ExponentiatedGradient<Scalar> solver(execution.kernels, batch.size(), weights.cols(), options);
    return solver.solve(objective, {words.begin() + batch.begin, words.begin() + batch.end}, weights);
  });
  return {std::move(weights), converged};
}

template <Real Scalar>
Mixtures<Scalar> nearest_mixtures(const Operator<Scalar>& q, const PaddedMatrix<Scalar>& anchor_columns,
                                  const std::vector<Index>& words, const RecoveryOptions& options) {
  return nearest_mixtures(q.execution, q.conditional_product(anchor_columns),
                          inner_products(q.execution, anchor_columns, anchor_columns, Shape::upper), words, options);
}

}  // namespace kedge::detail
