#pragma once

#include "kedge/core/types.hpp"

namespace kedge {

/// The topics that were recovered from anchors.
template <Real Scalar = float>
struct Recovery {
  /// The probabilities p(word | topic), words x topics. Topic t is that of anchor t. A word that never occurs with
  /// another has a row of zeros.
  Matrix<Scalar> phi{};
  /// Each topic has this probability p(topic).
  Eigen::VectorXd topic_shares{};
  /// How many words were solved for. They are all the words that occur with others, except anchors of one word.
  Index recovered_words = 0;
  /// How many of the recovered words met `RecoveryOptions::tolerance`.
  Index converged_words = 0;
  /// Whether `recover_original()` met a singular system.
  bool singular = false;
  /// In `recover_original()`, the negative entries of a topic had this total size on average, before they were cut off.
  double negative_mass = 0;
};

}  // namespace kedge
