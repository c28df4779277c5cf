#pragma once

// `fit` and `update` make these checks themselves. A program can call them sooner, to tell a wrong setting from wrong
// data.

#include <utility>

#include "kedge/artm/policies.hpp"
#include "kedge/fit/circumstances.hpp"
#include "kedge/fit/options.hpp"

namespace kedge {
namespace detail {

template <Real Scalar>
void check_combination(const FitOptions& options, const Circumstances& circumstances, const Policies<Scalar>& policies);

template <Real Scalar>
void check_functors(const FitOptions& options, ModelShape shape, const Policies<Scalar>& policies);

}  // namespace detail

/// Throws if `fit()` would refuse the options, whatever the documents are. Call it early to tell a wrong setting from
/// wrong data.
void check_options(const FitOptions& options);

/// Throws if `update()` would refuse the options for this model, whatever the documents are.
template <Real Scalar>
void check_options(const Model<Scalar>& model, const FitOptions& options);

/// Throws if the options and functors do not suit each other, or a model of this shape.
template <Real Scalar = float, class... Functors>
void check_options(const FitOptions& options, const ModelShape& shape, Functors... functors) {
  const auto policies = detail::Policies<Scalar>::of(std::move(functors)...);
  // The options of an update may come here too. Only an update can have one topic a document in batches.
  const bool is_update = options.seen_tokens || (options.one_topic && options.batch_size > 0);
  detail::check_combination(options, {.is_update = is_update}, policies);
  detail::check_functors(options, shape, policies);
}

/// Throws if any two of the options, the circumstances and the kinds of functors cannot go together. It does not look
/// at the functors' own fields, so their graphs and other data may still be empty.
template <Real Scalar = float, class... Functors>
void check_combination(const FitOptions& options, const Circumstances& circumstances, Functors... functors) {
  detail::check_combination(options, circumstances, detail::Policies<Scalar>::of(std::move(functors)...));
}

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/fit/impl/checks.hpp"
#endif
