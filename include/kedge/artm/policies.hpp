#pragma once

#include <string>
#include <utility>
#include <vector>

#include "kedge/artm/loss.hpp"
#include "kedge/inference/token_rows.hpp"
#include "kedge/regularizers/regularizers.hpp"

namespace kedge::detail {

/// The functors handed to a trainer, in any order, sorted by role. Erasing their types here keeps the trainer one
/// class, compiled once whatever they are.
template <Real Scalar>
struct Policies {
  Regularizers<Scalar> regularizers;
  LossFunction<Scalar> loss = erase_loss<Scalar>(LogLoss{});
  TokenFunctors<Scalar> token_functors{};

  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> all = RegularizersAccess<Scalar>::names(regularizers);
    all.push_back(loss.name);
    for (const auto& functor : members_of(token_functors)) {
      all.push_back(functor.name);
    }
    return all;
  }

  void check(const ModelShape& shape) const {
    regularizers.check(shape);
    token_functors.check(shape);
  }

  template <class... Functors>
  static Policies of(Functors... functors) {
    static_assert((0 + ... + int{Loss<Functors, Scalar>}) <= 1, "a trainer takes at most one loss");
    Policies policies;
    (policies.add(std::move(functors)), ...);
    return policies;
  }

  template <class Functor>
  void add(Functor functor) {  // NOLINT(performance-unnecessary-value-param): most kinds are moved
    if constexpr (Loss<Functor, Scalar>) {
      static_assert(!Regularizer<Functor, Scalar>, "a functor is a regularizer or a loss, not both");
      loss = erase_loss<Scalar>(std::move(functor));
    } else if constexpr (ActsOnTokens<Functor, Scalar>) {
      token_functors.add(functor);
      if constexpr (Regularizer<Functor, Scalar>) {
        regularizers.add(std::move(functor));
      }
    } else if constexpr (requires { &Functor::adjust_tokens; }) {
      static_assert(TokenFunctor<Functor, Scalar>,
                    "adjust_tokens must be const, and take TokenRows of the model's Scalar");
    } else if constexpr (requires { &Functor::derivative; } || requires { functor.derivative(Scalar{1}); }) {
      static_assert(Loss<Functor, Scalar>, "derivative must be const, and take and return a number");
    } else {
      regularizers.add(std::move(functor));
    }
  }
};

}  // namespace kedge::detail
