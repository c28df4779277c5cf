#pragma once

#include <cstdint>

#include "kedge/core/distributions.hpp"
#include "kedge/core/random.hpp"

namespace kedge {

/// Returns a random start for EM, words x topics. The entries are uniform draws, normalised within each topic.
template <Real Scalar = float>
Matrix<Scalar> random_phi(Index words, Index topics, std::uint64_t seed = 1) {
  detail::require_at_least("words", words, 1);
  detail::require_at_least("topics", topics, 1);
  detail::Random random(seed, detail::Stream::start);
  Matrix<Scalar> phi(words, topics);
  for (Scalar& entry : std::span(phi.data(), detail::to_size(phi.size()))) {
    entry = static_cast<Scalar>(random.uniform());
  }
  detail::normalise_columns(phi);
  return phi;
}

}  // namespace kedge
