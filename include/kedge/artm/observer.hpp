#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <type_traits>

#include "kedge/core/error.hpp"
#include "kedge/model/report.hpp"

namespace kedge {

/// What an observer may return after a pass. After `Stop`, `fit` still makes the few passes that finish a model, and
/// after `StopNow` it makes none.
enum class Control : std::uint8_t { Continue, Stop, StopNow };  // NOLINT(*-identifier-naming): `continue` is taken
using enum Control;

/// Called on the caller's thread after each pass. It returns a `Control`, or nothing to go on.
template <class F>
concept Observer = std::invocable<F&, const PassReport&>;

namespace detail {

struct NoObserver {
  void operator()(const PassReport& /*pass*/) const {}
};

template <Observer F>
Control notify(F& observer, const PassReport& report) {
  using Result = std::invoke_result_t<F&, const PassReport&>;
  static_assert(std::is_void_v<Result> || std::same_as<Result, Control>,
                "an observer returns kedge::Continue, kedge::Stop or nothing");
  if constexpr (std::is_void_v<Result>) {
    observer(report);
    return Continue;
  } else {
    return observer(report);
  }
}

/// Calls `make_pass` until something says to stop.
inline StopReason run_passes(
    int passes, const std::function<Control()>& make_pass,
    const std::function<bool()>& has_converged = [] { return false; }) {
  require_at_least("passes", passes, 0);
  for (int pass = 0; pass < passes; ++pass) {
    if (make_pass() != Continue) {
      return StopReason::observer;
    }
    if (has_converged()) {
      return StopReason::converged;
    }
  }
  return StopReason::pass_limit;
}

}  // namespace detail
}  // namespace kedge
