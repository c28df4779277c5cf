#pragma once

#include <algorithm>
#include <vector>

#include "kedge/core/leaders.hpp"
#include "kedge/corpus/corpus.hpp"

namespace kedge {

/// Returns the `count` rows of `documents` that show a topic best, the best first. Unlike `top_documents()`, it
/// discounts the share of a very short document. It takes no two documents with the same words or from the same text.
template <class Derived, Real Scalar>
std::vector<Index> typical_documents(const Eigen::MatrixBase<Derived>& theta, const Corpus<Scalar>& documents,
                                     Index topic, Index count = 5) {
  detail::require(theta.rows() == documents.documents(), "theta must have a row for each of the ",
                  documents.documents(), " documents, got ", theta.rows());
  detail::require(topic >= 0 && topic < theta.cols(), "topic must be from 0 to ", theta.cols() - 1, ", got ", topic);
  detail::require_at_least("count", count, 0);
  const double doubt =
      static_cast<double>(documents.nonzeros()) / static_cast<double>(std::max<Index>(theta.rows(), 1)) / 2;
  detail::Leaders best(detail::to_size(50 * std::min(count, theta.rows())));
  for (Index d = 0; d < theta.rows(); ++d) {
    // Different words, since one that is repeated tells little. They can only lower the share.
    if (const auto share = static_cast<double>(theta(d, topic)); share > 0 && best.may_take(share)) {
      if (const auto words = static_cast<double>(documents.document(d).size()); words > 0) {
        best.offer(d, share * words / (words + doubt));
      }
    }
  }
  const std::vector<Index>& sources = documents.info().sources;
  std::vector<Index> typical;
  for (const Index d : best.ids()) {
    const auto is_like = [&](Index other) {
      return std::ranges::equal(documents.document(d).words, documents.document(other).words) ||
             (!sources.empty() && detail::at(sources, d) == detail::at(sources, other));
    };
    if (std::ssize(typical) < count && std::ranges::none_of(typical, is_like)) {
      typical.push_back(d);
    }
  }
  return typical;
}

}  // namespace kedge
