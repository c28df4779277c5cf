// What ICU does for the cells of a table. Link kedge::text.
#pragma once

#include <unicode/normalizer2.h>

#include "kedge/metadata/metadata.hpp"

namespace kedge {

/// Returns the rules that the readers of tables give their columns, for a `Column` of your own. Include
/// `kedge/text/text.hpp`, and link `kedge::text`.
CellRules unicode_cells();

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/text/impl/cells.hpp"
#endif
