#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

#include "kedge/model/report.hpp"

namespace kedge {

/// What an observer may return after a pass.
enum class Control : std::uint8_t { Continue, Stop };  // NOLINT(readability-identifier-naming): `continue` is taken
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

}  // namespace detail
}  // namespace kedge
