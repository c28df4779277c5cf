#pragma once

// What the ways of recovering topics share.

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "kedge/anchors/anchor_rows.hpp"
#include "kedge/anchors/recovery.hpp"
#include "kedge/core/distributions.hpp"

namespace kedge::detail {

/// Checks what recovery was given, and returns the words to solve for.
template <Real Scalar>
std::vector<Index> words_to_recover(const Execution& execution, const Eigen::VectorXd& probabilities,
                                    std::span<const Anchor> anchors, const RecoveryOptions& options) {
  require_at_least("max_iterations", options.max_iterations, 0);
  require_non_negative("tolerance", options.tolerance);
  require(!anchors.empty(), "recovery needs at least one anchor");
  check_anchors(probabilities, anchors);
  const Index words = probabilities.size();
  require_memory(execution, 3 * PaddedMatrix<Scalar>::bytes(words, std::ssize(anchors)), "recovering ", anchors.size(),
                 " topics over ", words, " words");
  std::vector<bool> is_pinned(to_size(words));
  for (const Anchor& anchor : anchors) {
    if (anchor.words.size() == 1) {
      at(is_pinned, anchor.words.front()) = true;
    }
  }
  std::vector<Index> others;
  for (Index w = 0; w < words; ++w) {
    if (probabilities[w] > 0 && !at(is_pinned, w)) {
      others.push_back(w);
    }
  }
  return others;
}

/// Bayes' rule, from `weights` = p(topic | word) for all words but the one-word anchors.
template <Real Scalar>
Recovery<Scalar> bayes_step(const PaddedMatrix<Scalar>& weights, const Eigen::VectorXd& probabilities,
                            std::span<const Anchor> anchors, Index recovered, Index converged) {
  Matrix<Scalar> joint(weights.rows(), weights.cols());
  for (Index w = 0; w < joint.rows(); ++w) {
    const auto probability = static_cast<Scalar>(probabilities[w]);
    Scalar* row = joint.data() + w * joint.cols();
    for (Index t = 0; t < joint.cols(); ++t) {
      row[t] = weights(w, t) * probability;
    }
  }
  for (Index t = 0; t < std::ssize(anchors); ++t) {
    if (const std::vector<Index>& words = at(anchors, t).words; words.size() == 1) {
      joint(words.front(), t) = static_cast<Scalar>(probabilities[words.front()]);
    }
  }
  Eigen::VectorXd topic_shares(joint.cols());
  std::copy_n(column_sums(joint).data(), joint.cols(), topic_shares.data());
  normalise_columns(joint);
  return {std::move(joint), std::move(topic_shares), recovered, converged};
}

}  // namespace kedge::detail
