#pragma once

#include "kedge/fit/plan/ranges.hpp"

namespace kedge {

KEDGE_FUNC void check_options(const FitOptions& options) { detail::checked_features(options, {}); }

template <Real Scalar>
void check_options(const Model<Scalar>& model, const FitOptions& options) {
  detail::checked_features(detail::options_of_update(model, options), {.is_update = true},
                           detail::features_of(model.inference()));
}

namespace detail {

template <Real Scalar>
void check_combination(const FitOptions& options, const Circumstances& circumstances,
                       const Policies<Scalar>& policies) {
  checked_features(options, circumstances, features_of(policies));
}

template <Real Scalar>
void check_functors(const FitOptions& options, ModelShape shape, const Policies<Scalar>& policies) {
  shape.documents = options.batch_size > 0 || options.dealt_batches > 0 ? 0 : shape.documents;
  policies.check(shape);
  if (!shape.vocabulary.empty()) {
    weights_in_order(options.modality_weights, shape.vocabulary);
  }
  for (const auto& [name, share] : options.relative_modality_weights) {
    require_positive(concat("the relative weight of ", excerpt(name)), share);
    require(shape.vocabulary.modality_index(name) != shape.vocabulary.modality_index({}),
            "a relative weight is a share of the main modality, so ", excerpt(name), " cannot have one");
    require(!options.modality_weights.contains(name), "the modality ", excerpt(name),
            " has both a weight and a relative one");
  }
  const int passes = options.passes.value_or(em_defaults::max_passes);
  const int scheduled = policies.regularizers.roles().steady_from;
  require(scheduled <= passes, "a schedule lasts ", scheduled, " passes, but there are only ", passes);
}

}  // namespace detail
}  // namespace kedge
