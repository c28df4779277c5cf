#pragma once

#include "kedge/artm/artm.hpp"
#include "kedge/artm/random_start.hpp"
#include "support/testing.hpp"

namespace kedge::test {

inline ArtmState<double> random_state(const Dense& counts, Index topics, std::uint64_t seed) {
  return {.phi = random_phi<double>(counts.cols(), topics, seed),
          .theta = by_rows(random_matrix(counts.rows(), topics, seed))};
}

inline double log_likelihood(const Dense& counts, const Dense& phi, const Dense& theta) {
  return (counts.array() > 0).select(counts.array() * theta.lazyProduct(phi.transpose()).array().log(), 0).sum();
}

/// x * df/dx for each entry x, by central differences.
template <class Function>
Dense scaled_gradient(const Dense& point, const Function& function) {
  Dense gradient = point;
  for (Index i = 0; i < point.size(); ++i) {
    const auto at_factor = [&](double factor) {
      Dense moved = point;
      moved(i) *= factor;
      return function(moved);
    };
    gradient(i) = (at_factor(1 + 1e-5) - at_factor(1 - 1e-5)) / 2e-5;
  }
  return gradient;
}

}  // namespace kedge::test
