#pragma once

#include <span>
#include <vector>

#include "kedge/anchors/exponentiated_gradient.hpp"
#include "kedge/anchors/operator.hpp"
#include "kedge/core/distributions.hpp"

namespace kedge {

/// Topics recovered from anchors.
template <Real Scalar = float>
struct Recovery {
  /// p(word | topic), words x topics. Topic t is that of anchor t. A word that never co-occurs has a row of zeros.
  Matrix<Scalar> phi{};
  /// p(topic).
  Eigen::VectorXd topic_probabilities{};
  /// The words solved for, which are all that co-occur except the anchors, and those that met the tolerance.
  Index recovered_words = 0;
  Index converged_words = 0;
};

namespace detail {

/// Checks what recovery was given, and returns the words to solve for.
template <Real Scalar>
std::vector<Index> words_to_recover(const Execution& execution, const Eigen::VectorXd& probabilities,
                                    std::span<const Index> anchors, const RecoveryOptions& options) {
  require_at_least("max_iterations", options.max_iterations, 0);
  require_non_negative("tolerance", options.tolerance);
  require(!anchors.empty(), "recovery needs at least one anchor");
  const Index words = probabilities.size();
  require_memory(execution, 3 * PaddedMatrix<Scalar>::bytes(words, std::ssize(anchors)), "recovering ", anchors.size(),
                 " topics over ", words, " words");
  std::vector<bool> is_anchor(to_size(words));
  for (const Index anchor : anchors) {
    require(anchor >= 0 && anchor < words, "anchors must be from 0 to ", words - 1, ", got ", anchor);
    require(probabilities[anchor] > 0, "word ", anchor, " cannot be an anchor, as it never co-occurs with any word");
    require(!at(is_anchor, anchor), "word ", anchor, " is given as an anchor twice");
    at(is_anchor, anchor) = true;
  }
  std::vector<Index> others;
  for (Index w = 0; w < words; ++w) {
    if (probabilities[w] > 0 && !at(is_anchor, w)) {
      others.push_back(w);
    }
  }
  return others;
}

/// Bayes' rule, from `weights` = p(topic | word) for all words but the anchors.
template <Real Scalar>
Recovery<Scalar> bayes_step(const PaddedMatrix<Scalar>& weights, const Eigen::VectorXd& probabilities,
                            std::span<const Index> anchors, Index recovered, Index converged) {
  Matrix<Scalar> joint(weights.rows(), weights.cols());
  for (Index w = 0; w < joint.rows(); ++w) {
    joint.row(w) = weights.row(w) * static_cast<Scalar>(probabilities[w]);
  }
  for (Index t = 0; t < std::ssize(anchors); ++t) {
    joint(at(anchors, t), t) = static_cast<Scalar>(probabilities[at(anchors, t)]);
  }
  Eigen::VectorXd topic_probabilities = column_sums(joint).transpose();
  normalise_columns(joint);
  return {std::move(joint), std::move(topic_probabilities), recovered, converged};
}

}  // namespace detail
}  // namespace kedge
