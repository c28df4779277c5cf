#pragma once

#include <algorithm>
#include <functional>
#include <optional>

#include "kedge/artm/observer.hpp"
#include "kedge/artm/policies.hpp"
#include "kedge/fit/options.hpp"

namespace kedge {

/// Pass this to `fit()` to make the new topics the children of another model's topics. The result holds both levels.
///
///     const auto tree = kedge::fit(corpus, {.topics = 25}, kedge::Under{coarse});
template <Real Scalar = float>
struct Under {
  /// This model becomes the level above, and its topics do not change.
  Model<Scalar> parent;
};

/// The wrapper has the scalar type of its model.
template <Real Scalar>
Under(Model<Scalar>) -> Under<Scalar>;

namespace detail {

template <class Extra>
concept IsUnder =
    std::same_as<std::remove_cv_t<Extra>, Under<float>> || std::same_as<std::remove_cv_t<Extra>, Under<double>>;

/// The arguments of `fit` after its options, sorted by role. It refers to the observer.
template <Real Scalar>
struct FitExtras {
  Policies<Scalar> policies;
  std::function<Control(const PassReport&)> on_pass = [](const PassReport&) { return Continue; };
  StageHook on_stage = [](Stage) {};
  std::optional<Model<Scalar>> parent{};

  template <class... Extras>
  void add_all(Extras&... extras) {
    static_assert((0 + ... + int{Observer<Extras>}) <= 1, "fit takes at most one observer");
    static_assert((0 + ... + int{Loss<std::remove_cv_t<Extras>, Scalar>}) <= 1, "fit takes at most one loss");
    static_assert(!(std::same_as<std::remove_cv_t<Extras>, FastLoss> || ...),
                  "FastLoss alone collapses the topics; set FitOptions::fast_passes instead");
    static_assert((0 + ... + int{IsUnder<Extras>}) <= 1, "fit takes at most one Under");
    (add(extras), ...);
  }

  template <class Extra>
  void add(Extra& extra) {
    if constexpr (Observer<Extra>) {
      static_assert(!Regularizer<Extra, Scalar> && !Loss<Extra, Scalar>,
                    "an observer cannot also be a regularizer or a loss");
      static_assert(
          requires { extra.on_stage(Stage::em); } || !requires { &Extra::on_stage; },
          "on_stage must take a kedge::Stage");
      on_pass = [&extra](const PassReport& report) { return notify(extra, report); };
      if constexpr (requires { extra.on_stage(Stage::em); }) {
        on_stage = [&extra](Stage stage) { extra.on_stage(stage); };
      }
    } else if constexpr (IsUnder<Extra>) {
      static_assert(std::same_as<decltype(extra.parent), Model<Scalar>>, "the parent must have the Scalar of the fit");
      parent = extra.parent;
    } else {
      policies.add(extra);
    }
  }
};

/// Adds a call's extras to empty ones. An entry point takes this in place of the extras themselves, so that its caller
/// compiles none of their constructors.
template <Real Scalar>
using AddExtras = FunctionRef<void(FitExtras<Scalar>&)>;

template <Real Scalar, class... Extras>
auto adding(Extras&... extras) {
  return [&]([[maybe_unused]] FitExtras<Scalar>& sorted) {
    if constexpr (sizeof...(extras) > 0) {
      sorted.add_all(extras...);
    }
  };
}

template <Real Scalar>
FitExtras<Scalar> extras_from(AddExtras<Scalar> add) {
  FitExtras<Scalar> extras;
  add(extras);
  return extras;
}

}  // namespace detail
}  // namespace kedge
