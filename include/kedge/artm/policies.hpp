#pragma once

#include <utility>

#include "kedge/artm/loss.hpp"
#include "kedge/regularizers/regularizers.hpp"

namespace kedge::detail {

/// The functors handed to a trainer, in any order, sorted by role. Erasing their types here keeps the trainer one
/// class, compiled once whatever they are.
template <Real Scalar>
struct Policies {
  Regularizers<Scalar> regularizers;
  LossFunction<Scalar> loss = erase_loss<Scalar>(LogLoss{});

  template <class... Functors>
  static Policies of(Functors... functors) {
    static_assert((0 + ... + int{Loss<Functors, Scalar>}) <= 1, "a trainer takes at most one loss");
    Policies policies;
    (policies.add(std::move(functors)), ...);
    return policies;
  }

  template <class Functor>
  void add(Functor functor) {
    if constexpr (std::same_as<Functor, Policies>) {
      *this = std::move(functor);
    } else if constexpr (Regularizer<Functor, Scalar>) {
      regularizers.add(std::move(functor));
    } else if constexpr (Loss<Functor, Scalar>) {
      loss = erase_loss<Scalar>(std::move(functor));
    } else {
      static_assert(Regularizer<Functor, Scalar>,
                    "a regularizer needs add_phi_term(PhiBlock<Scalar>&) const or add_theta_term(ThetaRow<Scalar>&) "
                    "const, and a loss needs derivative(Scalar) const");
    }
  }
};

}  // namespace kedge::detail
