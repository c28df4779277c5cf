#pragma once

// How a model's topics relate to those of the level above. See ../fit/HIERARCHIES.md.

#include <algorithm>
#include <utility>
#include <vector>

#include "kedge/model/model.hpp"
#include "kedge/model/parent_documents.hpp"

namespace kedge {
namespace detail {

inline constexpr int placing_steps = 50;

/// `model` under `parent`, with Psi found from `start`, whose zeros stay.
template <Real Scalar>
Model<Scalar> placed_under(const Model<Scalar>& model, const Model<Scalar>& parent, const Matrix<double>& start,
                           const Execution& execution) {
  ParentDocuments<Scalar> documents(*shared_parts_of(parent), model.vocabulary(), model.words(),
                                    modality_shares_of(model.report(), model.vocabulary()), start);
  documents.follow(resolve(execution), shared_parts_of(model)->padded_phi, placing_steps);
  ModelParts<Scalar> parts = parts_of(model);
  parts.lineage = {shared_parts_of(parent), documents.psi()};
  return Model<Scalar>(std::move(parts));
}

/// The level above a model's own.
template <Real Scalar>
Model<Scalar> parent_of(const Model<Scalar>& model) {
  return model.level(model.levels() - 2);
}

}  // namespace detail

/// Returns p(parent | topic), with a row for each topic and a column for each topic of the level above. A row is zeros
/// if no parent uses that topic. For a flat model there are no columns.
///
/// @include hierarchy.cpp
template <Real Scalar>
Matrix<double> parent_probabilities(const Model<Scalar>& model) {
  if (model.levels() == 1) {
    return Matrix<double>(model.topics(), 0);
  }
  const std::vector<double> shares = detail::shares_of(*shared_parts_of(detail::parent_of(model)));
  Matrix<double> joint = model.psi();
  for (Index t = 0; t < joint.rows(); ++t) {
    double sum = 0;
    for (Index a = 0; a < joint.cols(); ++a) {
      sum += joint(t, a) *= detail::at(shares, a);
    }
    for (Index a = 0; sum > 0 && a < joint.cols(); ++a) {
      joint(t, a) /= sum;
    }
  }
  return joint;
}

/// Returns each topic's likeliest parent, or -1 for a topic that has none.
template <Real Scalar>
std::vector<Index> main_parents(const Model<Scalar>& model) {
  const Matrix<double> probabilities = parent_probabilities(model);
  std::vector<Index> parents(detail::to_size(model.topics()), -1);
  for (Index t = 0; t < probabilities.rows(); ++t) {
    double most = 0;
    for (Index a = 0; a < probabilities.cols(); ++a) {
      if (probabilities(t, a) > most) {
        most = probabilities(t, a);
        detail::at(parents, t) = a;
      }
    }
  }
  return parents;
}

/// Makes a hierarchy of two models without changing the topics of either. Any levels that were above `model` are
/// dropped. Words are matched as in `Model::transform()`. Costs O(words * topics * parents).
template <Real Scalar>
Model<Scalar> place_under(const Model<Scalar>& model, const Model<Scalar>& parent, const Execution& execution = {}) {
  return detail::placed_under(model, parent, detail::uniform_psi(model.topics(), parent.topics()), execution);
}

/// Returns the finest level of a hierarchy as a flat model.
template <Real Scalar>
Model<Scalar> without_parents(const Model<Scalar>& model) {
  detail::ModelParts<Scalar> parts = detail::parts_of(model);
  parts.lineage = {};
  return Model<Scalar>(std::move(parts));
}

}  // namespace kedge
