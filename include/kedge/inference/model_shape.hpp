#pragma once

#include "kedge/corpus/vocabulary.hpp"

namespace kedge {

/// A functor's `check` member is told these sizes before any work is done.
struct ModelShape {
  /// Phi will have this many rows.
  Index words = 0;
  /// Phi and Theta will have this many columns.
  Index topics = 0;
  /// `ThetaRow::all_theta` will have this many rows. It has none in online or streamed training, on several MPI ranks,
  /// and in `Model::transform()`.
  Index documents = 0;
  /// The words' spellings and modalities. It is empty if the words have only ids.
  Vocabulary vocabulary{};
};

}  // namespace kedge
