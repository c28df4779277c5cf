#pragma once

#include "kedge/core/function_ref.hpp"
#include "kedge/inference/roles.hpp"
#include "kedge/inference/token_rows.hpp"

namespace kedge::detail {

/// The regularizers and token functors of one call of inference, with their types erased.
template <Real Scalar>
struct CallFunctors {
  ModelShape shape;
  Roles roles{};
  Terms<ThetaRow<Scalar>> terms{};
  TokenFunctors<Scalar> on_tokens{};
  int regularizers = 0;

  template <class Functor>
  void add(const Functor& functor) {
    check_functor(functor, shape);
    if constexpr (ActsOnTokens<Functor, Scalar>) {
      on_tokens.add(functor);
    }
    if constexpr (ThetaRegularizer<Functor, Scalar>) {
      roles |= roles_of(functor, false, true);
      terms.append(
          name_of(functor, concat("regularizer ", ++regularizers)),
          [functor](ThetaRow<Scalar>& row) { functor.add_theta_term(row); }, false);
    }
  }
};

template <Real Scalar>
using AddCallFunctors = FunctionRef<void(CallFunctors<Scalar>&)>;

template <Real Scalar, class... Functors>
auto calling_with(const Functors&... functors) {
  return [&]([[maybe_unused]] CallFunctors<Scalar>& all) { (all.add(functors), ...); };
}

}  // namespace kedge::detail
