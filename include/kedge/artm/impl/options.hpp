#pragma once

#include <utility>

#include "kedge/inference/token_em.hpp"

namespace kedge::detail {

KEDGE_FUNC ArtmOptions resolve(ArtmOptions options) {
  require_at_least("inner_steps", options.inner_steps, 1);
  require_at_least("fast_passes", options.fast_passes, 0);
  require(options.fast_steps >= 0 && options.fast_steps < options.inner_steps, "fast_steps must be from 0 to ",
          options.inner_steps - 1, ", so that a normal one of the inner_steps follows, got ", options.fast_steps);
  require(options.flush_below >= 0 && options.flush_below <= 1e-10, "flush_below must be from 0 to 1e-10, got ",
          options.flush_below);
  require_fraction("tolerance", options.tolerance);
  require_positive("gradient_rate", options.gradient_rate);
  require_at_least("shortlist", options.shortlist, 0);
  check_transaction_weights(options.transaction_weights);
  options.execution = resolve(options.execution);
  return options;
}

KEDGE_FUNC OnlineOptions resolve(OnlineOptions options) {
  require_at_least("batch_size", options.batch_size, 1);
  require_non_negative("offset", options.offset);
  require(options.decay >= 0 && options.decay <= 1, "decay must be from 0 to 1, got ", options.decay);
  options.em = resolve(std::move(options.em));
  return options;
}

}  // namespace kedge::detail
