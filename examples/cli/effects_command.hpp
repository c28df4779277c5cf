#pragma once

#include <vector>

#include "commands.hpp"
#include "kedge/kedge.hpp"

namespace kedge::cli {

void check_effect_flags(const EffectArguments& flags);

/// One for each --by and --trend.
std::vector<EffectOptions> effect_options_of(const Arguments& arguments, const Metadata& metadata);

}  // namespace kedge::cli
