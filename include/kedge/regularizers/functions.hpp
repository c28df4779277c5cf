#pragma once

#include <concepts>

#include "kedge/regularizers/concepts.hpp"

namespace kedge {

/// Makes a regularizer of Phi from a lambda, which is called as `add_phi_term` is.
///
///     kedge::PhiFunction{[](auto& block) { block.term += 1000 * block.phi.square(); }}
template <class Function>
struct PhiFunction {
  /// It is called from several threads at once.
  Function function;

  /// Calls the function.
  template <Real Scalar>
    requires std::invocable<const Function&, PhiBlock<Scalar>&>
  void add_phi_term(PhiBlock<Scalar>& block) const {
    function(block);
  }
};

/// The wrapper holds a copy of the function.
template <class Function>
PhiFunction(Function) -> PhiFunction<Function>;

/// Makes a regularizer of Theta from a lambda, which is called as `add_theta_term` is.
///
///     kedge::ThetaFunction{[](auto& row) { row.term += 10 * row.theta.square(); }}
template <class Function>
struct ThetaFunction {
  /// It is called from several threads at once.
  Function function;

  /// Calls the function.
  template <Real Scalar>
    requires std::invocable<const Function&, ThetaRow<Scalar>&>
  void add_theta_term(ThetaRow<Scalar>& row) const {
    function(row);
  }
};

/// The wrapper holds a copy of the function.
template <class Function>
ThetaFunction(Function) -> ThetaFunction<Function>;

}  // namespace kedge
