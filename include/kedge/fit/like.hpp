#pragma once

// A new fit that follows an earlier model.

#include "kedge/fit/options.hpp"

namespace kedge {

/// Returns the options for a new fit like the model's. Its topics start as the model's on every level, and so keep
/// their numbers and names. Hidden topics, one topic a document, thetaless training, weights and covariates stay.
/// Functors are not saved in a model, so pass them again. `TextOptions::anew_like()` does the same for the text.
template <Real Scalar>
FitOptions options_like(const Model<Scalar>& model);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/fit/impl/like.hpp"
#endif
