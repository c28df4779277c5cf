#pragma once

#include <string>
#include <string_view>

namespace kedge::cli {

/// The library's errors and notes name its fields and functions in backquotes. Returns one with the flags in their
/// place.
std::string in_flags(std::string_view message);

}  // namespace kedge::cli
