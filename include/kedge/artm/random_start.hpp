#pragma once

#include <cstdint>

#include "kedge/core/types.hpp"

namespace kedge {

/// Returns a random start for EM, words x topics. The entries are uniform draws, normalised within each topic.
template <Real Scalar = float>
Matrix<Scalar> random_phi(Index words, Index topics, std::uint64_t seed = 1);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/artm/impl/random_start.hpp"
#endif
