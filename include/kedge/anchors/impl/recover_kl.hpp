#pragma once

#include <span>

#include "kedge/anchors/bayes_step.hpp"
#include "kedge/anchors/divergence_solver.hpp"
#include "kedge/anchors/squared_error.hpp"

namespace kedge {

template <Real Scalar>
Recovery<Scalar> recover_kl(const Cooccurrence<Scalar>& q, const std::vector<Anchor>& anchors,
                            const RecoveryOptions& options) {
  constexpr RecoveryOptions rough_start{.max_iterations = 30, .tolerance = 1e-4};
  const detail::Operator<Scalar>& source = operator_of(q);
  const Eigen::VectorXd& probabilities = source.statistics.probabilities;
  const auto words = detail::words_to_recover<Scalar>(source.execution, probabilities, anchors, options);
  constexpr Index task_words = 16;
  const Index copies = std::min<Index>(detail::threads_of(source.execution), detail::column_batch / task_words);
  detail::require_memory(source.execution,
                         detail::PaddedMatrix<Scalar>::bytes((copies + 2) * q.words(), std::ssize(anchors)),
                         "recovering ", anchors.size(), " topics by KL on ", copies, " threads");

  detail::PaddedMatrix<Scalar> columns = detail::anchor_columns(source, anchors);
  detail::Mixtures<Scalar> mixtures = detail::nearest_mixtures(source, columns, words, rough_start);
  // Keeps the divergence finite for a word that meets one which no anchor does.
  columns.view() += static_cast<Scalar>(1e-9);

  Index converged = 0;
  for (const detail::Range batch : detail::split_evenly(std::ssize(words), detail::column_batch)) {
    const auto ids = detail::slice(std::span(words), batch);
    const detail::PaddedMatrix<double> rows = source.rows(ids);
    converged = detail::parallel_sum(
        source.execution, detail::split_evenly(batch.size(), task_words), converged, [&](detail::Range task) {
          detail::Divergence<Scalar> divergence(source.execution.kernels, columns);
          Index solved = 0;
          for (Index i = task.begin; i < task.end; ++i) {
            const Index word = detail::at(ids, i);
            divergence.start({rows.data(i), detail::to_size(rows.cols())}, probabilities[word]);
            detail::DivergenceSolver<Scalar> solver(divergence, columns.cols(), options);
            solved += solver.solve({mixtures.weights.data(word), anchors.size()}) ? 1 : 0;
          }
          return solved;
        });
  }
  return detail::bayes_step(mixtures.weights, probabilities, anchors, std::ssize(words), converged);
}

}  // namespace kedge
