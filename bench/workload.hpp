#pragma once

#include "kedge/corpus/corpus.hpp"

namespace kedge::bench {

inline constexpr Index topics = 100;

/// Nine documents in ten of the UCI file named on the command line, or a synthetic corpus of a like size.
const Corpus<>& corpus();

}  // namespace kedge::bench
