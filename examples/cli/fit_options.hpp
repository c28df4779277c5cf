#pragma once

#include <optional>

#include "commands.hpp"
#include "kedge/kedge.hpp"

namespace kedge::cli {

/// The options that the flags ask for, but for the anchors, which need the corpus. `earlier` is the model of --update
/// or --like, if there is one. Throws a `UsageError` on flags that exclude each other.
FitOptions options_of(const Arguments& arguments, const std::optional<Model<>>& earlier);

Circumstances circumstances_of(const Arguments& arguments);

}  // namespace kedge::cli
