#pragma once

#include <cmath>

#include "kedge/anchors/topic_cooccurrence.hpp"
#include "kedge/model/main_modality.hpp"

namespace kedge {

template <Real Scalar>
Matrix<double> topic_cooccurrence(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                                  const Execution& execution) {
  const detail::MainModality main(model, documents);
  const Counts<Scalar> whole = detail::CountsBuilder<Scalar>::map(
      main.documents.counts, [](WordId /*word*/, double count) { return std::ceil(count); });
  return topic_cooccurrence(Cooccurrence(whole, {.execution = execution}), main.model.phi());
}

}  // namespace kedge
