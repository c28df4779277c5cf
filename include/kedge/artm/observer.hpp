#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

#include "kedge/core/function_ref.hpp"
#include "kedge/model/report.hpp"

namespace kedge {

// NOLINTBEGIN(*-identifier-naming): `continue` is taken
/// An observer may return one of these after a pass. They can also be written as `kedge::Stop` and so on.
enum class Control : std::uint8_t {
  /// Training goes on.
  Continue,
  /// Training ends, but `fit()` still makes the pass that finishes a model.
  Stop,
  /// Training ends with no further pass of any kind.
  StopNow
};
// NOLINTEND(*-identifier-naming)
using enum Control;

/// An observer is a function that is called with a `PassReport` after each pass, on the caller's thread. It returns a
/// `Control`, or nothing to go on. A bare lambda is always taken for one.
template <class F>
concept Observer = std::invocable<F&, const PassReport&>;

namespace detail {

struct NoObserver {
  void operator()(const PassReport& /*pass*/) const {}
};

using OnPass = FunctionRef<Control(const PassReport&)>;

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

}  // namespace detail
}  // namespace kedge
