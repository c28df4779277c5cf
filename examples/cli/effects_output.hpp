#pragma once

#include <ostream>

#include "kedge/kedge.hpp"
#include "output.hpp"

namespace kedge::cli {

/// Both leave out what other fits show if there were none.
Json effects_json(const EffectsAcrossFits& found);
void print_effects(std::ostream& out, const Model<>& model, const EffectsAcrossFits& found);

}  // namespace kedge::cli
