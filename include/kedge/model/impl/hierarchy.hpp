#pragma once

#include <utility>

#include "kedge/model/placing.hpp"

namespace kedge {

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

template <Real Scalar>
Model<Scalar> place_under(const Model<Scalar>& model, const Model<Scalar>& parent, const Execution& execution) {
  return detail::placed_under(model, parent, detail::uniform_psi(model.topics(), parent.topics()), execution);
}

template <Real Scalar>
Model<Scalar> without_parents(const Model<Scalar>& model) {
  detail::ModelParts<Scalar> parts = detail::parts_of(model);
  parts.lineage = {};
  return Model<Scalar>(std::move(parts));
}

}  // namespace kedge
