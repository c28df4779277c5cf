#pragma once

#include <span>
#include <string>
#include <string_view>

namespace kedge {

/// Returns `text` with its control characters spelled out as `\xNN`, so that it cannot steer a terminal or break a
/// table's row.
std::string printable(std::string_view text);

namespace detail {

/// The start of some input, quoted for an error message.
std::string excerpt(std::string_view text);

/// Each one's excerpt, separated by commas.
std::string excerpts(std::span<const std::string> texts);

}  // namespace detail
}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/core/strings/impl/printable.hpp"
#endif
