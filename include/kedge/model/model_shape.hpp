#pragma once

#include "kedge/corpus/vocabulary.hpp"

namespace kedge {

/// What a functor's `check` is told before any work is done.
struct ModelShape {
  Index words = 0;
  Index topics = 0;
  /// The rows that `ThetaRow::all_theta` will have: none online, streamed, on several ranks and in `transform`.
  Index documents = 0;
  Vocabulary vocabulary{};
};

}  // namespace kedge
