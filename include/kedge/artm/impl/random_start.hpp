#pragma once

#include <span>

#include "kedge/core/distributions.hpp"
#include "kedge/core/random.hpp"

namespace kedge {

template <Real Scalar>
Matrix<Scalar> random_phi(Index words, Index topics, std::uint64_t seed) {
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
