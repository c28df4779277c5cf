#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "kedge/anchors/algebra/pseudo_inverse.hpp"
#include "kedge/anchors/bayes_step.hpp"

namespace kedge {
namespace detail {

/// Sets the negative entries to zero, and returns their total size.
template <Real Scalar>
double cut_negatives(Matrix<Scalar>& matrix) {
  double mass = 0;
  for (Scalar& entry : std::span(matrix.data(), to_size(matrix.size()))) {
    mass -= static_cast<double>(std::min(entry, Scalar{0}));
    entry = std::max(entry, Scalar{0});
  }
  return mass;
}

}  // namespace detail

template <Real Scalar>
Recovery<Scalar> recover_original(const Cooccurrence<Scalar>& q, const std::vector<Anchor>& anchors) {
  const detail::Operator<Scalar>& source = operator_of(q);
  const Eigen::VectorXd& probabilities = source.statistics.probabilities;
  const auto others = std::ssize(detail::words_to_recover<Scalar>(source.execution, probabilities, anchors, {}));
  std::vector<Index> ids;
  for (const Anchor& anchor : anchors) {
    detail::require(anchor.words.size() == 1, "the original Recover needs anchors of one word, but anchor ", ids.size(),
                    " has ", anchor.words.size());
    ids.push_back(anchor.words.front());
  }

  const detail::PaddedMatrix<Scalar> columns = source.columns(ids);
  const detail::PaddedMatrix<double> corner(detail::pick_rows(columns, ids).view());
  const detail::PseudoInverse inverse = detail::pseudo_inverse<Scalar>(source.execution, corner);
  detail::PaddedMatrix<Scalar> solution(columns.rows(), columns.cols());
  detail::multiply(source.execution, columns, detail::PaddedMatrix<Scalar>(inverse.matrix.view()), solution);

  Recovery<Scalar> recovery{.phi = solution.unpadded(),
                            .topic_shares = Eigen::VectorXd(solution.cols()),
                            .recovered_words = others,
                            .converged_words = others,
                            .singular = inverse.rank < solution.cols()};
  const detail::Row<double> sums = detail::column_sums(recovery.phi);
  for (Index t = 0; t < sums.size(); ++t) {
    const double probability = probabilities[detail::at(ids, t)];
    // Where the system says nothing of a topic, it is its anchor's row.
    const bool is_solved = std::abs(sums[t]) > 1e-6;
    const detail::PaddedMatrix<Scalar>& topics = is_solved ? solution : columns;
    const auto sum = static_cast<Scalar>(is_solved ? sums[t] : probability);
    for (Index w = 0; w < topics.rows(); ++w) {
      recovery.phi(w, t) = topics(w, t) / sum;
    }
    recovery.topic_shares[t] = std::max(std::abs(sums[t]), 1.0) * probability;
  }
  recovery.negative_mass = detail::cut_negatives(recovery.phi) / static_cast<double>(sums.size());
  detail::normalise_columns(recovery.phi);
  recovery.topic_shares /= recovery.topic_shares.sum();
  return recovery;
}

}  // namespace kedge
