#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "kedge/core/types.hpp"

namespace kedge::detail {

enum class LossKind : std::uint8_t { log, fast, custom };

/// A loss l with its type erased. The E-step needs only Z_dw = n_dw * l'(s_dw), where s_dw = p(w|d).
template <Real Scalar>
struct LossFunction {
  LossKind kind = LossKind::log;
  std::string name{};
  /// Set for a custom loss. It writes Z for an array of counts and of s.
  std::function<void(std::span<const Scalar> counts, const Scalar* s, Scalar* z)> weigh{};
};

}  // namespace kedge::detail
