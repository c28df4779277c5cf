#pragma once

#include <array>
#include <span>

#include "kedge/anchors/bayes_step.hpp"
#include "kedge/anchors/exponentiated_gradient.hpp"

namespace kedge {
namespace detail {

/// KL(y || X' c) for one word's row y. Its gradient, -X (y / X' c), is an E-step with y as the document and the
/// anchors' rows as the topics, so it reads only the words that y holds.
template <Real Scalar>
class Divergence {
 public:
  static constexpr bool is_quadratic = false;

  Divergence(Kernels kernels, const PaddedMatrix<Scalar>& anchor_columns, const PaddedMatrix<Scalar>& word_columns,
             Index column)
      : kernels_(kernels), anchor_columns_(&anchor_columns) {
    for (WordId w = 0; w < word_columns.rows(); ++w) {
      if (const Scalar y = word_columns.data(w)[column]; y > 0) {
        support_.push_back(w);
        target_.push_back(y);
      }
    }
  }

  void gradients(std::span<const Index> /*word*/, const PaddedMatrix<Scalar>& point, PaddedMatrix<Scalar>& out) {
    out.set_zero({0, 1});
    const PickedRows<Scalar> rows(*anchor_columns_, support_);
    for (Index first = 0; first < rows.count; first += run_length) {
      add_rows_by_ratio(kernels_, rows.part(first, first + run_length), target_.data() + first, point.data(),
                        mixture_.data(), ratios_.data(), out.data());
    }
    out.row(0) *= -1;
  }

 private:
  static constexpr Index run_length = 256;

  Kernels kernels_;
  const PaddedMatrix<Scalar>* anchor_columns_;
  std::vector<WordId> support_;
  std::vector<Scalar> target_;

  std::array<Scalar, run_length> mixture_{};
  std::array<Scalar, run_length> ratios_{};
};

}  // namespace detail

template <Real Scalar>
Recovery<Scalar> recover_kl(const Cooccurrence<Scalar>& q, const std::vector<Anchor>& anchors,
                            const RecoveryOptions& options) {
  const detail::Operator<Scalar>& source = operator_of(q);
  const Eigen::VectorXd& probabilities = source.statistics.probabilities;
  const auto words = detail::words_to_recover<Scalar>(source.execution, probabilities, anchors, options);
  detail::PaddedMatrix<Scalar> anchor_columns = detail::anchor_columns(source, anchors);
  // Keeps the divergence finite for a word that meets one which no anchor does.
  for (Index w = 0; w < anchor_columns.rows(); ++w) {
    for (Index t = 0; t < anchor_columns.cols(); ++t) {
      anchor_columns(w, t) += static_cast<Scalar>(1e-9);
    }
  }

  detail::PaddedMatrix<Scalar> weights(q.words(), std::ssize(anchors));
  Index converged = 0;
  for (const detail::Range batch : detail::split_evenly(std::ssize(words), detail::column_batch)) {
    const auto ids = detail::slice(std::span(words), batch);
    const detail::PaddedMatrix<Scalar> word_columns = source.conditional_columns(ids);
    converged = detail::parallel_sum(
        source.execution, detail::split_evenly(batch.size(), 1), converged, [&](detail::Range one) {
          detail::Divergence<Scalar> objective(source.execution.kernels, anchor_columns, word_columns, one.begin);
          detail::ExponentiatedGradient<Scalar> solver(source.execution.kernels, 1, weights.cols(), options);
          return solver.solve(objective, {detail::at(ids, one.begin)}, weights);
        });
  }
  return detail::bayes_step(weights, probabilities, anchors, std::ssize(words), converged);
}

}  // namespace kedge
