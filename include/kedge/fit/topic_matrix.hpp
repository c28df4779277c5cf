#pragma once

#include <cmath>

#include "kedge/anchors/topic_cooccurrence.hpp"
#include "kedge/model/model.hpp"

namespace kedge {

/// Returns the probability that two tokens of one document have each pair of a model's topics, topics x topics. It
/// looks at the main modality, and rounds fractional counts up. Noise can make an entry negative.
template <Real Scalar, Documents Input>
Matrix<double> topic_cooccurrence(const Model<Scalar>& model, const Input& documents, const Execution& execution = {}) {
  const detail::MainModality main(model, detail::to_corpus<Scalar>(documents));
  const Counts<Scalar> whole = detail::CountsBuilder<Scalar>::map(
      main.documents.counts, [](WordId /*word*/, double count) { return std::ceil(count); });
  return topic_cooccurrence(Cooccurrence(whole, {.execution = execution}), main.model.phi());
}

}  // namespace kedge
