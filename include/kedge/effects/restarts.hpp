#pragma once

#include <vector>

#include "kedge/effects/types.hpp"
#include "kedge/model/model.hpp"

namespace kedge {

/// The range that a figure took in several fits.
struct Spread {
  /// No fit gave a smaller value.
  double least = 0;
  /// No fit gave a larger value.
  double greatest = 0;
};

/// This shows how the figures of `Effects` depend on which topics a fit happened to find. The intervals of one fit
/// leave that out.
struct EffectsAcrossFits {
  /// Each topic has at least this much in common with its match in every other fit, from 0 to 1.
  std::vector<double> overlap{};
  /// `shares[level][topic]` is the range of that share over the model and the other fits.
  std::vector<std::vector<Spread>> shares{};
  /// `differences[level][topic]` is the range of that difference over the model and the other fits.
  std::vector<std::vector<Spread>> differences{};
  /// Whether each topic comes back in most of the other fits.
  std::vector<bool> is_firm{};
  /// The model's own effects, in which each finding says whether it is firm.
  Effects effects{};
};

/// Repeats `effects()` on other fits, matches their topics with the model's, and gives the range of each figure.
/// `refits` usually come from `refit()`. They must have the model's words, and at least its number of topics.
template <Real Scalar>
EffectsAcrossFits effects_across(const Model<Scalar>& model, const AnyDocuments<Scalar>& corpus,
                                 const std::vector<Model<Scalar>>& refits, const EffectOptions& options);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/effects/impl/restarts.hpp"
#endif
