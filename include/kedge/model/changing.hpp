#pragma once

// Making a model from the parts of another.

#include <utility>
#include <vector>

#include "kedge/model/hidden_topics.hpp"
#include "kedge/model/model.hpp"

namespace kedge::detail {

/// A copy to change.
template <Real Scalar>
ModelParts<Scalar> parts_of(const Model<Scalar>& model) {
  return *shared_parts_of(model);
}

/// What `change` makes of the model, whose hidden topics it gets too. It may add topics. Any hidden ones leave it flat.
template <Real Scalar>
Model<Scalar> changed_whole(const Model<Scalar>& model, FunctionRef<Model<Scalar>(const Model<Scalar>&)> change) {
  Model<Scalar> all = change(whole_of(model));
  if (model.hidden_topics() == 0) {
    return all;
  }
  const std::vector<Index> hidden = ids_in({model.topics(), model.topics() + model.hidden_topics()});
  std::vector<Index> shown = ids_in({0, all.topics()});
  shown.erase(shown.begin() + hidden.front(), shown.begin() + hidden.back() + 1);
  return Model<Scalar>(showing(parts_of(all), std::move(shown), hidden));
}

}  // namespace kedge::detail
