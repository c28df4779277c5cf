#pragma once

#include <string_view>

#include "kedge/core/error.hpp"
#include "kedge/regularizers/concepts.hpp"

namespace kedge {

/// Pushes topics apart, so that a word tends to belong to one of them (Vorontsov and Potapenko's ARTM):
///
///     R = -(tau / 2) * sum over w and t != s of phi_wt phi_ws,   r_wt = -tau phi_wt * sum over s != t of phi_ws.
struct Decorrelation {
  /// In tokens. It takes about tau * p(w) * topics^2 / tokens of each count n_wt away, so it grows with the corpus.
  double tau = detail::not_given;

  static constexpr std::string_view name = "Decorrelation";

  template <Real Scalar>
  void add_phi_term(PhiBlock<Scalar>& block) const {
    for (Index i = 0; i < block.phi.rows(); ++i) {
      const auto phi = block.phi.row(i);
      block.term.row(i) -= static_cast<Scalar>(tau) * phi * (phi.sum() - phi);
    }
  }

  template <Real Scalar>
  [[nodiscard]] double value(const Snapshot<Scalar>& model) const {
    double total = 0;
    for (Index w = 0; w < model.phi.rows(); ++w) {
      const detail::Row<double> row = model.phi.row(w).template cast<double>();
      total += (row * (row.sum() - row)).sum();
    }
    return -tau / 2 * total;
  }

  void check(const ModelShape& /*shape*/) const { detail::require_tau(name, tau); }
};

}  // namespace kedge
