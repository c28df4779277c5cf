#pragma once

#include <vector>

#include "kedge/core/distributions.hpp"
#include "kedge/corpus/corpus.hpp"
#include "kedge/model/top_words.hpp"

namespace kedge {

/// Returns p(topic), which is each topic's share of the tokens of `documents`. The rows of `theta` are those documents'
/// mixtures.
template <class Derived, Documents Input>
std::vector<double> topic_shares(const Eigen::MatrixBase<Derived>& theta, const Input& documents) {
  const auto counts = detail::to_corpus<detail::ScalarOf<Input>>(documents);
  detail::require(theta.rows() == counts.documents(), "theta must have a row for each of the ", counts.documents(),
                  " documents, got ", theta.rows());
  detail::require(counts.nonzeros() > 0, "the topics' shares need at least one token");
  const Matrix<double> mixtures = detail::checked_mixtures<double>("theta", theta.template cast<double>());
  Eigen::VectorXd shares = Eigen::VectorXd::Zero(theta.cols());
  for (Index d = 0; d < theta.rows(); ++d) {
    shares += counts.document(d).tokens() * mixtures.row(d).transpose();
  }
  shares /= shares.sum();
  return {shares.begin(), shares.end()};
}

/// Returns the `count` rows of `theta` in which the topic has the largest share, the largest first. Ties go to the
/// lower row, and documents without the topic are left out.
template <class Derived>
std::vector<Index> top_documents(const Eigen::MatrixBase<Derived>& theta, Index topic, Index count = 10) {
  detail::require(topic >= 0 && topic < theta.cols(), "topic must be from 0 to ", theta.cols() - 1, ", got ", topic);
  detail::require_at_least("count", count, 0);
  return detail::top_rows<double>(theta.col(topic).template cast<double>(), 0, count);
}

}  // namespace kedge
