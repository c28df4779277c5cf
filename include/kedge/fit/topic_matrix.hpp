#pragma once

#include "kedge/model/model.hpp"

namespace kedge {

/// Returns the probability that two tokens of one document have each pair of a model's topics, topics x topics. It
/// looks at the main modality, and rounds fractional counts up. Noise can make an entry negative.
template <Real Scalar>
Matrix<double> topic_cooccurrence(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                                  const Execution& execution = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/fit/impl/topic_matrix.hpp"
#endif
