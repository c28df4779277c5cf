#pragma once

#include <vector>

#include "kedge/anchors/pseudo_inverse.hpp"
#include "kedge/anchors/recovery.hpp"

namespace kedge {

/// The original Recover (Arora, Ge and Moitra), as a baseline: with S the anchors, it solves Q_SS Y = Q_S and
/// normalises Y's rows. That is exact on an exact Q, but it reads only the anchors' rows, so on a sample it is noisy
/// and gives negative entries, which are cut off. If Q_SS is singular, the result says so and is the least-squares
/// solution. Anchors must be single words. Costs O(topics * (nonzeros + words * topics)).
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
  const detail::PseudoInverse inverse = detail::pseudo_inverse<Scalar>(source.execution.kernels, corner);
  detail::PaddedMatrix<Scalar> solution(columns.rows(), columns.cols());
  detail::multiply(source.execution, columns, detail::PaddedMatrix<Scalar>(inverse.matrix.view()), solution);

  Recovery<Scalar> recovery{.phi = solution.unpadded(),
                            .topic_shares = Eigen::VectorXd(solution.cols()),
                            .recovered_words = others,
                            .converged_words = others,
                            .singular = inverse.rank < solution.cols()};
  const detail::Row<double> sums = detail::column_sums(recovery.phi);
  for (Index t = 0; t < sums.size(); ++t) {
    auto topic = recovery.phi.col(t);
    if (std::abs(sums[t]) > 1e-6) {
      topic /= static_cast<Scalar>(sums[t]);
    } else {  // the system says nothing of this topic
      topic = columns.view().col(t) / static_cast<Scalar>(probabilities[detail::at(ids, t)]);
    }
    recovery.negative_mass -= topic.cwiseMin(0).template cast<double>().sum() / static_cast<double>(sums.size());
    topic = topic.cwiseMax(0);
    recovery.topic_shares[t] = std::max(std::abs(sums[t]), 1.0) * probabilities[detail::at(ids, t)];
  }
  detail::normalise_columns(recovery.phi);
  recovery.topic_shares /= recovery.topic_shares.sum();
  return recovery;
}

}  // namespace kedge
