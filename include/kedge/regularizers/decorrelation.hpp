#pragma once

#include <string_view>

#include "kedge/core/error.hpp"
#include "kedge/regularizers/concepts.hpp"

namespace kedge {

/// This regularizer pushes topics apart, so that a word tends to belong to one of them (Vorontsov and Potapenko's
/// ARTM).
///
///     R = -(tau / 2) * sum over w and t != s of phi_wt phi_ws,
///     r_wt = -tau phi_wt * sum over s != t of phi_ws.
struct Decorrelation {
  /// Raising this makes the topics share fewer words. It takes away a share of about tau * p(w) * topics^2 / tokens of
  /// each count n_wt, so a larger corpus needs a larger value. It must be given.
  double tau = detail::not_given;

  /// Error messages use this name.
  static constexpr std::string_view name = "Decorrelation";

  /// Adds the term r to the rows of a block of words.
  template <Real Scalar>
  void add_phi_term(PhiBlock<Scalar>& block) const {
    for (Index i = 0; i < block.phi.rows(); ++i) {
      const auto phi = block.phi.row(i);
      block.term.row(i) -= static_cast<Scalar>(tau) * phi * (phi.sum() - phi);
    }
  }

  /// Returns the value of R for the given Phi and Theta.
  template <Real Scalar>
  [[nodiscard]] double value(const Snapshot<Scalar>& model) const {
    double total = 0;
    for (Index w = 0; w < model.phi.rows(); ++w) {
      const detail::Row<double> row = model.phi.row(w).template cast<double>();
      total += (row * (row.sum() - row)).sum();
    }
    return -tau / 2 * total;
  }

  /// Throws if `tau` is missing or out of range.
  void check(const ModelShape& /*shape*/) const { detail::require_tau(name, tau); }
};

}  // namespace kedge
