#pragma once

// `fit` and `update` make these checks themselves. A program can call them sooner, to tell a wrong setting from wrong
// data.

#include <utility>

#include "kedge/fit/request.hpp"
#include "kedge/fit/start/update_start.hpp"

namespace kedge {

/// Throws if `fit()` would refuse the options, whatever the documents are. Call it early to tell a wrong setting from
/// wrong data.
inline void check_options(const FitOptions& options) { detail::check_new_fit(options); }

/// Throws if `update()` would refuse the options for this model, whatever the documents are.
template <Real Scalar>
void check_options(const Model<Scalar>& model, const FitOptions& options) {
  detail::options_of_update(model, options);
}

/// Throws if the options and functors do not suit each other, or a model of this shape.
template <Real Scalar = float, class... Functors>
void check_options(const FitOptions& options, const ModelShape& shape, Functors... functors) {
  detail::check(options);
  detail::check(detail::Policies<Scalar>::of(std::move(functors)...), shape, options);
}

}  // namespace kedge
