#pragma once

#include <cstdint>
#include <vector>

#include "kedge/core/execution.hpp"
#include "kedge/inference/m_step.hpp"
#include "kedge/inference/settings.hpp"

namespace kedge {
namespace detail {

/// Where leave-one-out EM stops, if it began from anchors.
inline constexpr double anchored_tolerance = 6e-3;

}  // namespace detail

/// The options of `Artm`. The defaults give the textbook iteration: one E-step, and then Phi and Theta both
/// updated from the old pair.
struct ArtmOptions {
  /// Each document's theta is updated this many times in a pass. Raising it makes passes dearer and fewer.
  int inner_steps = 1;
  /// Switching this on starts each document from a uniform theta in every pass, and not from its last one.
  bool reset_theta = false;
  /// Switching this on takes the counts n_wt from one more E-step with the final theta, and not from the last inner
  /// step.
  bool recount = false;
  /// How many passes at the start use `FastLoss` throughout. Raising it saves a little time, but sharpens the topics
  /// in a way that later passes may not undo.
  int fast_passes = 0;
  /// In every pass, this many of the first inner steps use `FastLoss`. Raising it makes a pass cheaper, since together
  /// they cost less than one normal step.
  int fast_steps = 0;
  /// Entries of Phi and Theta below this become zero. Raising it makes both matrices sparser.
  double flush_below = 0;
  /// `Artm::run()` stops once the perplexity changes by less than this share in a pass. Raising it stops training
  /// sooner, and at 0 training never stops by itself. Plain EM needs two such passes, the second no larger.
  double tolerance = 0;
  /// The threads, vector kernels and memory limit of the call.
  Execution execution{};
  /// How the M-step turns the regularizers into their terms.
  MStep m_step = MStep::standard;
  /// The length of the step of `MStep::gradient`. Raising it strengthens the regularizers, and at 1 they hardly
  /// act.
  double gradient_rate = 50;
  /// Switching this on fits Phi so that a new document needs only one step of inference. Theta is then not a parameter,
  /// but that one step from uniform.
  bool thetaless = false;
  /// Switching this on fills in `PassReport::diagnostics`, which takes several times as long as the pass.
  bool diagnose = false;
  /// Each modality's counts are multiplied by its weight. Raising a weight gives that modality more say in the topics.
  ModalityWeights modality_weights{};
  /// These topics keep the words that they start with.
  std::vector<Index> frozen_topics{};
  /// Switching this on leaves each token out of the counts that decide its topic, which curbs overfitting. `fit()` does
  /// the same, and its default priors come along.
  bool leave_one_out = false;
  /// Above 0, a step of leave-one-out EM tries only about this many topics for each non-zero, besides those that it
  /// has, and the next step tries others. Raising it is slower and more exact.
  Index shortlist = 0;
  /// The counts of each type of transaction are multiplied by its weight. Raising a weight gives that type more say in
  /// the topics.
  TransactionWeights transaction_weights{};

  /// Returns the options that run the algorithm of `fit()` from any start. `Artm::run()` then stops where a fit begins
  /// to finish, and `Artm::finish()` does the rest.
  static ArtmOptions as_in_fit() { return {.tolerance = detail::anchored_tolerance, .leave_one_out = true}; }

  /// Returns the options of BigARTM's offline algorithm, with its defaults.
  static ArtmOptions bigartm() {
    return {.inner_steps = 10, .reset_theta = true, .recount = true, .flush_below = 1e-16};
  }
};

/// The options of `OnlineArtm`. Update k has the following weight against all the updates before it:
///
///     (offset + k)^-decay
struct OnlineOptions {
  /// Phi is updated after this many documents. Raising it makes the updates steadier, and fewer.
  Index batch_size = 1000;
  /// Raising this gives the first updates less weight, so learning starts more slowly.
  double offset = 1;
  /// Raising this makes the weight of an update fall faster, so old batches are forgotten more slowly.
  double decay = 0.7;
  /// With this on, documents are taken in a random order. Corpora are often sorted by label, and unshuffled batches
  /// would forget the early labels.
  bool shuffle = true;
  /// Another seed shuffles the documents differently.
  std::uint64_t seed = 1;
  /// With this on, the start and each batch are scaled up to all the tokens seen, so that regularizers are as strong as
  /// they are offline. A batch of few tokens then counts as only part of an update.
  bool rescale = true;
  /// These options govern the steps within each batch. Theta is never kept, so `reset_theta` has no effect.
  ArtmOptions em{.inner_steps = 10};

  /// Returns the options of BigARTM's online algorithm, with its defaults.
  static OnlineOptions bigartm() {
    return {.offset = 1024, .shuffle = false, .rescale = false, .em = ArtmOptions::bigartm()};
  }
};

namespace detail {

ArtmOptions resolve(ArtmOptions options);
OnlineOptions resolve(OnlineOptions options);

}  // namespace detail
}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/artm/impl/options.hpp"
#endif
