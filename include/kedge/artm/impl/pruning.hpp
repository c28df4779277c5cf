#pragma once

#include "kedge/core/error.hpp"

namespace kedge::detail {

KEDGE_FUNC void check(const Pruning& pruning) {
  require_non_negative("min_cost", pruning.min_cost);
  require(pruning.percentile >= 0 && pruning.percentile <= 100, "percentile must be from 0 to 100, got ",
          pruning.percentile);
  require(pruning.percentile == 0 || pruning.max_cost >= pruning.min_cost, "max_cost must be at least min_cost, ",
          pruning.min_cost, ", got ", pruning.max_cost);
  require_at_least("the passes of pruning", pruning.passes, 1);
}

}  // namespace kedge::detail
