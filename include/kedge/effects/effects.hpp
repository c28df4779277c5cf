#pragma once

// Who talks about what: each topic's share in groups of documents, and over time.

#include <vector>

#include "kedge/effects/types.hpp"
#include "kedge/model/model.hpp"

namespace kedge {

/// Returns each topic's share of the documents' tokens. The prior of inference does not draw these shares toward equal
/// ones, as it does those of `topic_shares()`. For the training documents they are close to the model's own shares.
template <Real Scalar>
std::vector<double> overall_shares(const Model<Scalar>& model, const AnyDocuments<Scalar>& corpus,
                                   const Execution& execution = {});

/// Compares the topics between groups of documents, or over time. It gives each topic's share of the tokens at each
/// level of a column of `corpus.info().metadata`, with 95% intervals, and says which differences are clear.
///
/// The prior of inference does not shrink the shares. Words are matched as in `Model::transform()`. Only the main
/// modality counts. Costs a transform, and O(topics * (nonzeros + words * topics)) more.
///
/// @include effects.cpp
template <Real Scalar>
Effects effects(const Model<Scalar>& model, const AnyDocuments<Scalar>& corpus, const EffectOptions& options);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/effects/impl/effects.hpp"
#endif
