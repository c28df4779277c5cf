#pragma once

// The options that several stages share.

#include <cstdint>

#include "kedge/core/types.hpp"

namespace kedge {

/// How much each document counts in a `Cooccurrence`.
enum class Weighting : std::uint8_t {
  /// A document counts in proportion to its length, so that very short documents do not dominate. This is much better
  /// on real text.
  length,
  /// All documents count alike, as in the paper of Arora et al.
  equal
};

/// These options say how exactly `recover_l2()` and `recover_kl()` solve for each word.
struct RecoveryOptions {
  /// A word gets at most this many trial steps, refused ones included. Raising it lets more words converge, and each
  /// step costs one gradient.
  int max_iterations = 1000;
  /// A word is done when its duality gap, which bounds the distance from the least loss, is below this. Raising it
  /// stops sooner, with rougher topics. For L2 it is relative to the anchors' mean squared norm. A value below the
  /// precision of the scalar type is raised to that precision.
  double tolerance = 1e-9;
};

/// The options of `project()`.
struct ProjectionOptions {
  /// Subspace iteration makes this many rounds. Raising it sharpens the smallest eigenvalues that are kept, and each
  /// round costs one product with Q.
  int rounds = 4;
  /// The iteration carries this many vectors beyond the rank. Raising it sharpens the smallest eigenvalues that are
  /// kept, and makes each round dearer.
  Index oversampling = 12;
  /// Another seed starts the iteration from other random vectors.
  std::uint64_t seed = 1;
};

}  // namespace kedge
