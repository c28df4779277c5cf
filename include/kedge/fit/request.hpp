#pragma once

// What `fit` and `update` ask of the trainer, given their options.

#include <optional>

#include "kedge/artm/plan/plan.hpp"
#include "kedge/fit/options.hpp"

namespace kedge::detail {

/// Of plain EM, with no stop before the last pass.
inline ArtmOptions em_options(const FitOptions& options) {
  const int inner_steps = options.batch_size > 0 ? OnlineOptions().em.inner_steps : em_defaults::plain_steps;
  ArtmOptions em{.inner_steps = options.thetaless ? 1 : inner_steps,
                 .fast_passes = options.fast_passes,
                 .execution = options.execution,
                 .m_step = options.m_step,
                 .thetaless = options.thetaless,
                 .diagnose = options.diagnose,
                 .modality_weights = options.modality_weights,
                 .transaction_weights = options.transaction_weights};
  for (Index t = 0; t < std::ssize(options.guides); ++t) {
    if (!at(options.guides, t).frozen_phi.empty()) {
      em.frozen_topics.push_back(t);
    }
  }
  return em;
}

/// Moves the relative weights among the others.
template <Real Scalar>
void resolve_relative_weights(const Collection<Scalar>& corpus, FitOptions& options) {
  if (options.relative_modality_weights.empty()) {
    return;
  }
  const Scale scale = scale_of(corpus, options.modality_weights);
  const Index main = scale.main_modality;
  for (const auto& [name, share] : std::exchange(options.relative_modality_weights, {})) {
    const Index modality = corpus.vocabulary().modality_index(name);
    require(at(scale.tokens, modality) > 0, "the modality ", excerpt(name), " has no tokens for a relative weight");
    options.modality_weights[name] =
        share * at(scale.weights, main) * at(scale.tokens, main) / at(scale.tokens, modality);
  }
}

/// Refuses functors that do not suit the options.
template <Real Scalar>
void check(const Policies<Scalar>& policies, ModelShape shape, const FitOptions& options) {
  shape.documents = options.batch_size > 0 || options.dealt_batches > 0 ? 0 : shape.documents;
  policies.check(shape, em_options(options));
  for (const auto& [name, share] : options.relative_modality_weights) {
    require_positive(concat("the relative weight of ", excerpt(name)), share);
    require(shape.vocabulary.modality_index(name) != shape.vocabulary.modality_index({}),
            "a relative weight is a share of the main modality, so ", excerpt(name), " cannot have one");
    require(!options.modality_weights.contains(name), "the modality ", excerpt(name),
            " has both a weight and a relative one");
  }
  const Roles roles = policies.regularizers.roles();
  const int passes = options.passes.value_or(em_defaults::max_passes);
  require(roles.steady_from <= passes, "a schedule lasts ", roles.steady_from, " passes, but there are only ", passes);
  require(!options.learn_prior || !roles.replaces_on(Side::theta),
          "a learned prior excludes smoothing or sparsing of Theta, and topic selection");
  require(!options.pruning || options.pruning->cost != PruningCost::obd || policies.loss.kind == LossKind::log,
          "OBD pruning needs the logarithmic loss");
  require(!options.one_topic || policies.loss.kind == LossKind::log,
          "a model with one topic a document cannot have another loss, as it multiplies the words' probabilities");
  if (needs_leaving_out(options)) {
    require_no_obstacle(em_options(options), policies);
  }
}

/// Why a fit must go through the tokens in their order, if it must. Refuses the options that cannot go with that.
template <Real Scalar>
std::optional<PlainReason> checked_reason_for_order(const Collection<Scalar>& corpus, const FitOptions& options,
                                                    const Policies<Scalar>& policies) {
  Request request{.em = em_options(options),
                  .batches = {.size = options.batch_size},
                  .pruning = options.pruning,
                  .has_transactions = has_transactions(corpus.census())};
  request.em.leave_one_out = needs_leaving_out(options);
  check_order(request, policies, corpus, options.topics);
  return reason_for_order(request, policies);
}

/// Why all of EM is plain, if the options do not say whether to leave tokens out.
template <Real Scalar>
std::optional<PlainReason> plain_reason(const FitOptions& options, const Policies<Scalar>& policies, bool words_recur) {
  if (options.leave_one_out || needs_leaving_out(options)) {
    return std::nullopt;
  }
  const std::optional<PlainReason> obstacle = obstacle_to_leaving_out(em_options(options), policies);
  return obstacle || words_recur ? obstacle : PlainReason::rare_words;
}

/// Where they do not, leaving a non-zero out leaves nothing known of its word.
inline bool words_recur(const Census& census) {
  const std::span totals(census.word_totals.data(), to_size(census.word_totals.size()));
  return census.nonzeros >= em_defaults::least_documents_a_word * (std::ssize(totals) - std::ranges::count(totals, 0));
}

/// Of a new fit.
template <Real Scalar>
bool will_leave_out(const Census& census, const FitOptions& options, const Policies<Scalar>& policies) {
  return options.leave_one_out.value_or(!plain_reason(options, policies, words_recur(census)));
}

/// The batches that a new fit deals its corpus into, or 0. By default there are whole passes for whatever counts them,
/// may read other documents' mixtures, or gains too slowly for a few batches to show it, as a random start does.
template <Real Scalar>
Index dealt_batches(const Census& census, const FitOptions& options, const Policies<Scalar>& policies) {
  if (options.dealt_batches) {
    const Index documents = census.documents - census.empty_documents;
    require(*options.dealt_batches <= documents, "there are ", *options.dealt_batches, " dealt batches for ", documents,
            " documents with tokens");
    return *options.dealt_batches;
  }
  const Regularizers<Scalar>& regularizers = policies.regularizers;
  const bool is_free = will_leave_out(census, options, policies) && can_be_dealt(options) && !options.passes &&
                       options.start == Start::anchors && regularizers.roles().steady_from == 0 &&
                       RegularizersAccess<Scalar>::theta_terms(regularizers).has_only_priors();
  return is_free ? em_defaults::dealt_batches(census, options.topics) : 0;
}

/// Where tokens are left out. By default only a new fit has one, and not if any of its topics start at random.
inline Index shortlist_of(const FitOptions& options, const Scale& scale, bool has_default) {
  return std::min(options.shortlist.value_or(has_default ? em_defaults::shortlist(scale, options.topics) : 0),
                  options.topics);
}

/// Whether no phase or regularizer needs a number for each topic of each document.
inline bool keeps_only_lists(const FitOptions& options, const Roles& roles) {
  return options.fast_passes == 0 && !options.pruning && !options.one_topic && !roles.theta;
}

/// With the default priors, and for all the documents at once.
inline Request request_of(const FitOptions& options, const Scale& scale, bool leaves_out, bool has_random_topics) {
  Request request{.em = em_options(options),
                  .passes = options.passes.value_or(em_defaults::max_passes),
                  .batches = {.size = options.batch_size},
                  .pruning = options.pruning,
                  .defaults = em_defaults::priors(scale, options.topics, leaves_out)};
  request.em.tolerance = options.passes ? 0 : em_defaults::tolerance(leaves_out, has_random_topics);
  if (leaves_out) {
    request.em.leave_one_out = true;
    request.em.inner_steps = options.batch_size > 0 ? em_defaults::online_steps : 1;
    scale_to(scale, options.topics, request);
  }
  if (options.thetaless) {
    request.defaults.theta = {};
  }
  if (options.one_topic) {
    request.one_topic = {scale.weighted_occurrence(scale.main_modality),
                         em_defaults::exploring_evidence(scale.length()),
                         em_defaults::leave_out_tolerance(em_defaults::tolerance(true, has_random_topics), scale),
                         em_defaults::exploring_tolerance(scale, options.topics)};
    // In a product of probabilities one small factor rules a topic out, so the model keeps the smoothing of training.
    request.defaults = {.phi = request.least_priors.phi};
  }
  return request;
}

}  // namespace kedge::detail
