#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "kedge/core/error.hpp"
#include "kedge/core/execution.hpp"
#include "kedge/model/m_step.hpp"
#include "kedge/model/token_em.hpp"

namespace kedge {
namespace detail {

/// Where leave-one-out EM stops, if it began from anchors.
inline constexpr double anchored_tolerance = 6e-3;

}  // namespace detail

/// The defaults give the textbook iteration: one E-step, then Phi and Theta both updated from the old pair.
struct ArtmOptions {
  /// Updates of each document's theta in a pass. Raising it makes passes dearer and fewer.
  int inner_steps = 1;
  /// Start each document from a uniform theta in every pass, not from its last one.
  bool reset_theta = false;
  /// Take n_wt from one more E-step with the final theta, not from the last inner step.
  bool recount = false;
  /// The first passes use `FastLoss` throughout.
  int fast_passes = 0;
  /// In every pass the first inner steps use `FastLoss`. Together they cost less than one normal step.
  int fast_steps = 0;
  /// Entries of Phi and Theta below this become zero.
  double flush_below = 0;
  /// `run` stops once the perplexity has settled to within this share a pass. At 0 it never does.
  double tolerance = 0;
  Execution execution{};
  MStep m_step = MStep::standard;
  /// Of `MStep::gradient`. At 1 the regularizers hardly act.
  double gradient_rate = 50;
  /// Theta is no parameter but one step from uniform, and Phi is fitted with that in mind, so that new documents
  /// need only that one step. It excludes inner and fast steps, and other losses.
  bool thetaless = false;
  /// Fill in each pass's `diagnostics`, which takes several times as long as the pass.
  bool diagnose = false;
  ModalityWeights modality_weights{};
  /// These topics keep the words that they start with.
  std::vector<Index> frozen_topics{};
  /// Leave each token out of the counts that decide its topic, as `fit` does, with its default priors. It excludes
  /// other losses, `thetaless`, `diagnose`, `reset_theta`, `recount` and `fast_steps`.
  bool leave_one_out = false;
  /// Above 0, leave-one-out EM keeps no more topics than this for each document, so that a non-zero costs the same
  /// however many there are. A start must tell topics apart for this, which a random one does not.
  Index shortlist = 0;
  TransactionWeights transaction_weights{};

  /// The algorithm of `fit`, from any start. `run` stops where `fit` begins to finish, and `Artm::finish` does the
  /// rest.
  static ArtmOptions as_in_fit() { return {.tolerance = detail::anchored_tolerance, .leave_one_out = true}; }

  /// BigARTM's offline algorithm with its defaults.
  static ArtmOptions bigartm() {
    return {.inner_steps = 10, .reset_theta = true, .recount = true, .flush_below = 1e-16};
  }
};

struct OnlineOptions {
  /// Documents in each update of Phi. Raising it makes updates steadier, and fewer.
  Index batch_size = 1000;
  /// Update k has the weight (offset + k)^-decay against all before it. Raising either slows learning.
  double offset = 1;
  double decay = 0.7;
  /// Corpora are often sorted by label, and unshuffled batches would then forget the early ones.
  bool shuffle = true;
  std::uint64_t seed = 1;
  /// Scale the start and each batch up to all the tokens seen, so that regularizers are as strong as offline, and let
  /// a batch count for as much of an update as its tokens deserve.
  bool rescale = true;
  /// The steps within each batch. Theta is never kept, so `reset_theta` has no effect.
  ArtmOptions em{.inner_steps = 10};

  /// BigARTM's online algorithm with its defaults.
  static OnlineOptions bigartm() {
    return {.offset = 1024, .shuffle = false, .rescale = false, .em = ArtmOptions::bigartm()};
  }
};

namespace detail {

inline ArtmOptions resolve(ArtmOptions options) {
  require_at_least("inner_steps", options.inner_steps, 1);
  require_at_least("fast_passes", options.fast_passes, 0);
  require(options.fast_steps >= 0 && options.fast_steps < options.inner_steps, "fast_steps must be from 0 to ",
          options.inner_steps - 1, ", so that a normal one of the inner_steps follows, got ", options.fast_steps);
  require(options.flush_below >= 0 && options.flush_below <= 1e-10, "flush_below must be from 0 to 1e-10, got ",
          options.flush_below);
  require_fraction("tolerance", options.tolerance);
  require_positive("gradient_rate", options.gradient_rate);
  require(!options.thetaless || (options.inner_steps == 1 && options.fast_passes == 0),
          "thetaless training has one normal step a pass, so inner_steps must be 1 and fast_passes 0");
  require(!options.leave_one_out || (!options.reset_theta && !options.recount && options.fast_steps == 0),
          "reset_theta, recount and fast_steps shape the steps of plain EM, so leave_one_out excludes them");
  require_at_least("shortlist", options.shortlist, 0);
  require(options.shortlist == 0 || options.leave_one_out, "plain EM has no shortlist; it needs leave_one_out");
  check_transaction_weights(options.transaction_weights);
  options.execution = resolve(options.execution);
  return options;
}

inline OnlineOptions resolve(OnlineOptions options) {
  require_at_least("batch_size", options.batch_size, 1);
  require_non_negative("offset", options.offset);
  require(options.decay >= 0 && options.decay <= 1, "decay must be from 0 to 1, got ", options.decay);
  require(!options.em.diagnose, "the convergence diagnostics need all of Theta, which online training does not keep");
  options.em = resolve(std::move(options.em));
  return options;
}

}  // namespace detail
}  // namespace kedge
