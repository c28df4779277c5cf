#pragma once

#include <concepts>
#include <type_traits>

#include "kedge/regularizers/concepts.hpp"

namespace kedge {
namespace detail {

template <class Function, class View>
void add_term_by(const Function& function, View& view) {
  static_assert(std::invocable<const Function&, View&>,
                "the lambda must not be mutable, and must take auto& or a view in the model's Scalar");
  static_assert(std::is_void_v<decltype(function(view))>, "the lambda must add to the term, and return nothing");
  function(view);
}

}  // namespace detail

/// Makes a regularizer of Phi from a lambda, which is called as `add_phi_term` is.
///
///     kedge::PhiFunction{[](auto& block) { block.term += 1000 * block.phi.square(); }}
template <class Function>
struct PhiFunction {
  /// It is called from several threads at once.
  Function function;

  /// Calls the function.
  template <Real Scalar>
  void add_phi_term(PhiBlock<Scalar>& block) const {
    detail::add_term_by(function, block);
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
  void add_theta_term(ThetaRow<Scalar>& row) const {
    detail::add_term_by(function, row);
  }
};

/// The wrapper holds a copy of the function.
template <class Function>
ThetaFunction(Function) -> ThetaFunction<Function>;

}  // namespace kedge
