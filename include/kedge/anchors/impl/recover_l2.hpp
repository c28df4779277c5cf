#pragma once

#include <span>
#include <utility>

#include "kedge/anchors/bayes_step.hpp"
#include "kedge/anchors/exponentiated_gradient.hpp"

namespace kedge {
namespace detail {

/// |y - X' c|^2 for each word's row y, through H = X X' and b = X y alone. Its gradient is 2 (H c - b).
template <Real Scalar>
struct SquaredError {
  static constexpr bool is_quadratic = true;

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

/// `products` holds the inner product of each word's row with each anchor's, and `anchor_gram` those of the anchors.
template <Real Scalar>
Recovery<Scalar> recover_from_products(const Execution& execution, PaddedMatrix<Scalar> products,
                                       const Matrix<double>& anchor_gram, const Eigen::VectorXd& probabilities,
                                       std::span<const Anchor> anchors, const std::vector<Index>& words,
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
  products = {};
  return bayes_step(weights, probabilities, anchors, std::ssize(words), converged);
}

}  // namespace detail

template <Real Scalar>
Recovery<Scalar> recover_l2(const Cooccurrence<Scalar>& q, const std::vector<Anchor>& anchors,
                            const RecoveryOptions& options) {
  const detail::Operator<Scalar>& source = operator_of(q);
  const Eigen::VectorXd& probabilities = source.statistics.probabilities;
  const auto words = detail::words_to_recover<Scalar>(source.execution, probabilities, anchors, options);
  const auto columns = detail::anchor_columns(source, anchors);
  return detail::recover_from_products(source.execution, source.conditional_product(columns),
                                       inner_products(source.execution, columns, columns), probabilities, anchors,
                                       words, options);
}

template <Real Scalar>
Recovery<Scalar> recover_l2(const LowRankCooccurrence<Scalar>& q, const std::vector<Anchor>& anchors,
                            const RecoveryOptions& options) {
  const detail::Embedding<Scalar>& embedding = embedding_of(q);
  const Eigen::VectorXd& probabilities = embedding.statistics.probabilities;
  const auto words = detail::words_to_recover<Scalar>(embedding.execution, probabilities, anchors, options);
  const detail::PaddedMatrix<Scalar> columns = detail::anchor_points(embedding, anchors).transposed();
  detail::PaddedMatrix<Scalar> products(q.words(), std::ssize(anchors));
  detail::multiply(embedding.execution, embedding.points, columns, products);
  return detail::recover_from_products(embedding.execution, std::move(products),
                                       inner_products(embedding.execution, columns, columns), probabilities, anchors,
                                       words, options);
}

}  // namespace kedge
