#pragma once

// What `fit`, `update` and their kin do for the levels of a hierarchy.

#include <algorithm>
#include <optional>
#include <utility>

#include "kedge/fit/plan/ranges.hpp"
#include "kedge/model/hierarchy.hpp"
#include "kedge/model/placing.hpp"

namespace kedge::detail {

/// The options without those that number the topics of the last level, or only shape the finished model.
inline FitOptions for_upper_level(FitOptions options) {
  options.topics = 0;
  options.anchors = {};
  options.guides = {};
  options.covariates = {};
  options.pruning = {};
  options.checkpoint = {};
  return options;
}

template <Real Scalar>
void check_parent(const FitOptions& options, const std::optional<Model<Scalar>>& parent) {
  FitOptions whole{.topics = options.topics, .upper_levels = options.upper_levels};
  if (parent) {
    whole.upper_levels.insert(whole.upper_levels.begin(), parent->topics());
    // A category may have one topic, or none.
    if (!parent->inference().coding) {
      check_levels(whole);
    }
    require(parent->levels() + std::ssize(whole.upper_levels) <= most_levels, "a hierarchy can have at most ",
            most_levels, " levels");
  }
  require(!whole.upper_levels.empty() || options.hierarchy_sparsing == 0,
          "hierarchy_sparsing needs a level above, from upper_levels or Under");
}

/// `changed` has the topics of `model`, and perhaps more after them. This puts it under the levels above `model`, each
/// of them changed on its own.
template <Real Scalar>
// NOLINTNEXTLINE(misc-no-recursion): once for each level
Model<Scalar> with_upper_levels_changed(const Model<Scalar>& model, const Model<Scalar>& changed,
                                        const Execution& execution,
                                        FunctionRef<Model<Scalar>(const Model<Scalar>&)> change) {
  if (model.levels() == 1) {
    return changed;
  }
  const Model<Scalar> parent = parent_of(model);
  Matrix<double> start = uniform_psi(changed.topics(), parent.topics());
  std::copy_n(model.psi().data(), model.psi().size(), start.data());
  return placed_under(changed, with_upper_levels_changed(parent, change(parent), execution, change), start, execution);
}

}  // namespace kedge::detail
