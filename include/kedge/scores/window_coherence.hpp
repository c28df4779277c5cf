#pragma once

// Coherence over windows that slide along a text (Röder, Both and Hinneburg).

#include <optional>
#include <vector>

#include "kedge/model/model.hpp"
#include "kedge/scores/topic_scores.hpp"

namespace kedge {

/// The options of `c_npmi()` and `c_v()`.
struct WindowOptions {
  /// How many top words of each topic are scored. Raising it judges a topic by its less likely words too.
  Index top = 20;
  /// A window holds this many positions. Raising it counts more distant words as occurring together. The default is 10
  /// for `c_npmi()` and 110 for `c_v()`.
  std::optional<Index> window{};
  /// The threads, vector kernels and memory limit of the call.
  Execution execution{};
};

/// `c_npmi()` and `c_v()` return the scores, and the words that they could not score.
struct WindowCoherence {
  /// The coherences of the topics, and higher is better.
  TopicScores scores{};
  /// The ids of the top words that the text never has. They are left out, and a topic with under two other
  /// words scores 0.
  std::vector<Index> absent_words{};
};

/// Measures whether each topic's top words occur near each other, from -1 to 1, and higher is better. It is the mean
/// NPMI of the pairs of top words, over windows that slide along `text`. `npmi()` defines NPMI.
///
/// `text` may be the corpus or any reference text that keeps the order of its tokens. A word that the model lacks still
/// takes a position.
template <Real Scalar>
WindowCoherence c_npmi(const Model<Scalar>& model, const AnyDocuments<Scalar>& text, const WindowOptions& options = {});

/// Measures the coherence C_V over windows that slide along `text`, and higher is better. Each top word has a row of
/// its NPMI with all the top words. The score is the mean cosine between each row and the sum of the rows. `text` must
/// keep the order of its tokens.
template <Real Scalar>
WindowCoherence c_v(const Model<Scalar>& model, const AnyDocuments<Scalar>& text, const WindowOptions& options = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/scores/impl/window_coherence.hpp"
#endif
