#pragma once

// Putting a model under the topics of another.

#include <utility>

#include "kedge/model/changing.hpp"
#include "kedge/model/parent_documents.hpp"

namespace kedge::detail {

inline constexpr int placing_steps = 50;

/// `model` under `parent`, with Psi found from `start`, whose zeros stay.
template <Real Scalar>
Model<Scalar> placed_under(const Model<Scalar>& model, const Model<Scalar>& parent, const Matrix<double>& start,
                           const Execution& execution) {
  ParentDocuments<Scalar> documents(*shared_parts_of(parent), model.vocabulary(), model.words(),
                                    modality_shares_of(model.report(), model.vocabulary()), start);
  documents.follow(resolve(execution), padded_phi(model), placing_steps);
  ModelParts<Scalar> parts = parts_of(model);
  parts.lineage = {shared_parts_of(parent), documents.psi()};
  return Model<Scalar>(std::move(parts));
}

/// The level above a model's own.
template <Real Scalar>
Model<Scalar> parent_of(const Model<Scalar>& model) {
  return model.level(model.levels() - 2);
}

}  // namespace kedge::detail
