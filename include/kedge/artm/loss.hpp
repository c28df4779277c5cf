#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "kedge/inference/loss_function.hpp"
#include "kedge/inference/terms.hpp"

namespace kedge {

/// A loss is a function l of p(word | document) that takes the place of the logarithm in the likelihood. EM maximises
///
///     sum over d, w of n_dw l(p(w | d)).
///
/// The functor's member `derivative` gives l', which must not be negative. That member is called from several threads
/// at once, and never with a zero probability. A loss may have a `name` for error messages. Reports give the ordinary
/// likelihood, whatever the loss.
template <class L, class Scalar = float>
concept Loss = requires(const L& loss, Scalar probability) {
  { loss.derivative(probability) } -> std::convertible_to<double>;
};

/// The loss l(s) = ln s gives the log-likelihood, and is the default.
struct LogLoss {
  /// Returns 1 / probability.
  template <Real Scalar>
  [[nodiscard]] Scalar derivative(Scalar probability) const {
    return 1 / probability;
  }
};

/// The loss l(s) = s gives the fast E-step, which never computes p(word | document). Alone it collapses each topic onto
/// one word. So use `ArtmOptions::fast_passes` or `ArtmOptions::fast_steps`, which end with normal steps.
struct FastLoss {
  /// Returns 1 for every probability.
  template <Real Scalar>
  [[nodiscard]] Scalar derivative(Scalar /*probability*/) const {
    return 1;
  }
};

/// The loss l(s) = e^s acts nearly as `FastLoss` does, since probabilities are small. It collapses topics too.
struct ExpLoss {
  /// Error messages use this name.
  static constexpr std::string_view name = "ExpLoss";

  /// Returns e to the power of the probability.
  template <Real Scalar>
  [[nodiscard]] Scalar derivative(Scalar probability) const {
    return std::exp(probability);
  }
};

/// The loss `l(s) = -|ln s|^power` changes how much unlikely tokens weigh.
struct LogPowerLoss {
  /// Raising this gives unlikely tokens more weight. At 1 the loss is the log-likelihood.
  double power = 2;

  /// Error messages use this name.
  static constexpr std::string_view name = "LogPowerLoss";

  /// Returns `power * |ln s|^(power - 1) / s` for the probability s.
  template <Real Scalar>
  [[nodiscard]] Scalar derivative(Scalar probability) const {
    // A certain word has no surprise, which a power below 1 would divide by.
    const Scalar surprise = std::max(-std::log(probability), std::numeric_limits<Scalar>::epsilon());
    return static_cast<Scalar>(power) * std::pow(surprise, static_cast<Scalar>(power - 1)) / probability;
  }
};

/// Makes a loss from a lambda that gives its derivative.
///
///     kedge::LossDerivative{[](auto s) { return 1 / std::sqrt(s); }}
template <class Function>
struct LossDerivative {
  /// It is called from several threads at once.
  Function function;

  /// Calls the function.
  template <Real Scalar>
  [[nodiscard]] auto derivative(Scalar probability) const {
    return function(probability);
  }
};

/// The wrapper holds a copy of the function.
template <class Function>
LossDerivative(Function) -> LossDerivative<Function>;

namespace detail {

/// Braces refuse to narrow, and deduce no type, so only a parameter of this type or a wider one takes them.
template <class L, class Number>
concept DerivativeHolds = requires(const L& loss, Number s) { loss.derivative({s}); } ||
                          requires(const L& loss, Number s) { loss.function({s}); };

template <class L>
concept RoundsToFloat = (DerivativeHolds<L, float> && !DerivativeHolds<L, double>) ||
                        std::same_as<decltype(std::declval<const L&>().derivative(1.0)), float>;

template <Real Scalar, Loss<Scalar> L>
LossFunction<Scalar> erase_loss([[maybe_unused]] L loss) {
  if constexpr (std::same_as<L, LogLoss>) {
    return {LossKind::log, "LogLoss"};
  } else if constexpr (std::same_as<L, FastLoss>) {
    return {LossKind::fast, "FastLoss"};
  } else {
    if constexpr (std::same_as<Scalar, double>) {
      static_assert(!RoundsToFloat<L>, "a fit in double needs a derivative that takes and returns double, or auto");
    }
    if constexpr (std::same_as<L, LogPowerLoss>) {
      require_positive("LogPowerLoss.power", loss.power);
      if (loss.power == 1) {
        return erase_loss<Scalar>(LogLoss{});
      }
    }
    const std::string name = name_of(loss, "the loss");
    auto weigh = [name, loss = std::move(loss)](std::span<const Scalar> counts, const Scalar* s, Scalar* z) {
      for (std::size_t i = 0; i < counts.size(); ++i) {
        z[i] = s[i] >= least_probability<Scalar> ? counts[i] * static_cast<Scalar>(loss.derivative(s[i])) : 0;
        require(!(z[i] < 0), name, " has a negative derivative at ", s[i], "; a loss must not decrease");
      }
    };
    return {LossKind::custom, name, std::move(weigh)};
  }
}

}  // namespace detail
}  // namespace kedge
