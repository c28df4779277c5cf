#pragma once

#include <vector>

#include "kedge/model/model.hpp"

namespace kedge {

/// The options of `background_words()`.
struct BackgroundOptions {
  /// A background word has at most this divergence, in nats. Raising it takes in more words.
  double threshold = 0.5;
  /// Switching this on measures `KL(p(topic | word) || p(topic))`, which stays finite where Phi has zeros.
  bool reverse = false;
};

/// `background_words()` returns the words that say little about the topic.
struct BackgroundWords {
  /// The words' rows in the model's Phi, in increasing order.
  std::vector<Index> ids{};
  /// The words make up this share of the main modality's vocabulary.
  double word_share = 0;
  /// The words make up this share of the tokens that the model expects in the main modality.
  double token_share = 0;
};

/// Finds the words that say little about the topic. A word is background if
///
///     KL(p(topic) || p(topic | word)) <= threshold.
///
/// `shares` is p(topic), as from `topic_shares()` or the model's report. A word that no topic holds is not background.
/// Costs O(words * topics).
template <Real Scalar>
BackgroundWords background_words(const Model<Scalar>& model, const std::vector<double>& shares,
                                 const BackgroundOptions& options = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/scores/impl/background_words.hpp"
#endif
