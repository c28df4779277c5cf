#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <limits>
#include <span>
#include <string_view>
#include <utility>

#include "kedge/model/document_em.hpp"

namespace kedge {

/// EM maximises the sum of n_dw * l(p(w|d)). A loss is a functor that gives l', which must not be negative.
/// It is called from several threads at once, never with a zero probability, and may have a `name` for errors.
/// Reports give the ordinary likelihood, whatever the loss.
template <class L, class Scalar = float>
concept Loss = requires(const L& loss, Scalar probability) {
  { loss.derivative(probability) } -> std::convertible_to<double>;
};

/// l(s) = ln s, which gives the log-likelihood. The default.
struct LogLoss {
  template <Real Scalar>
  [[nodiscard]] Scalar derivative(Scalar probability) const {
    return 1 / probability;
  }
};

/// l(s) = s, the fast E-step: p(w|d) is never computed. Alone it collapses each topic onto one word, so use
/// `ArtmOptions::fast_passes` or `fast_steps`, which end with normal steps.
struct FastLoss {
  template <Real Scalar>
  [[nodiscard]] Scalar derivative(Scalar /*probability*/) const {
    return 1;
  }
};

/// l(s) = e^s. Probabilities are small, so it is nearly `FastLoss`, and collapses topics too.
struct ExpLoss {
  static constexpr std::string_view name = "ExpLoss";

  template <Real Scalar>
  [[nodiscard]] Scalar derivative(Scalar probability) const {
    return std::exp(probability);
  }
};

/// l(s) = -|ln s|^power. Above 1 it weighs unlikely tokens more than the likelihood does, and below 1 less.
struct LogPowerLoss {
  double power = 2;

  static constexpr std::string_view name = "LogPowerLoss";

  template <Real Scalar>
  [[nodiscard]] Scalar derivative(Scalar probability) const {
    // A certain word has no surprise, which a power below 1 would divide by.
    const Scalar surprise = std::max(-std::log(probability), std::numeric_limits<Scalar>::epsilon());
    return static_cast<Scalar>(power) * std::pow(surprise, static_cast<Scalar>(power - 1)) / probability;
  }
};

namespace detail {

template <Real Scalar, Loss<Scalar> L>
LossFunction<Scalar> erase_loss([[maybe_unused]] L loss) {
  if constexpr (std::same_as<L, LogLoss>) {
    return {LossKind::log, "LogLoss"};
  } else if constexpr (std::same_as<L, FastLoss>) {
    return {LossKind::fast, "FastLoss"};
  } else {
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
