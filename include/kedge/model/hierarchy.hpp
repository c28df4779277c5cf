#pragma once

// How a model's topics relate to those of the level above.

#include <vector>

#include "kedge/model/model.hpp"

namespace kedge {

/// Returns p(parent | topic), with a row for each topic and a column for each topic of the level above. A row is zeros
/// if no parent uses that topic. For a flat model there are no columns.
///
/// @include hierarchy.cpp
template <Real Scalar>
Matrix<double> parent_probabilities(const Model<Scalar>& model);

/// Returns each topic's likeliest parent, or -1 for a topic that has none.
template <Real Scalar>
std::vector<Index> main_parents(const Model<Scalar>& model);

/// Makes a hierarchy of two models without changing the topics of either. Any levels that were above `model` are
/// dropped. Words are matched as in `Model::transform()`. Costs O(words * topics * parents).
template <Real Scalar>
Model<Scalar> place_under(const Model<Scalar>& model, const Model<Scalar>& parent, const Execution& execution = {});

/// Returns the finest level of a hierarchy as a flat model.
template <Real Scalar>
Model<Scalar> without_parents(const Model<Scalar>& model);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/model/impl/hierarchy.hpp"
#endif
