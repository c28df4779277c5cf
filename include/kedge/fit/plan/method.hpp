#pragma once

// The one place where `fit` and `update` choose what the options leave open.

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "kedge/artm/plan/method.hpp"
#include "kedge/fit/options.hpp"
#include "kedge/fit/plan/defaults.hpp"

namespace kedge::detail {

/// What an update keeps of its model.
struct Inheritance {
  double tokens = 0;
  double mean_length = 0;
  /// As `Inference::token`.
  double token = 1;
  /// The smoothing of Phi, and the same with zeros where a regularizer takes its place.
  Matrix<double> smoothing{};
  Matrix<double> acting_smoothing{};
  Row<double> theta_prior{};
};

/// What the choice needs to know of the documents and of the start.
struct Facts {
  /// The documents before any weights.
  const Census& census;
  Scale scale;
  /// The tokens that one pass adds to the counts, with all weights.
  double tokens = 0;
  Index random_topics = 0;
  std::vector<Index> frozen_topics{};
  /// A prior on Theta that was learned, or is for background topics.
  Row<double> theta_prior{};
  std::optional<Inheritance> inheritance{};
};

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

/// Why all of EM is plain, unless the options have settled whether tokens are left out.
inline std::optional<PlainReason> reason_for_plain_em(const FeatureSet& features, const Census& census) {
  if (features.has(feature::plain_em) || features.has_any(feature::leaving_out)) {
    return std::nullopt;
  }
  for (const auto& [obstacle, reason] :
       std::initializer_list<std::pair<Feature, PlainReason>>{{feature::token_functor, PlainReason::token_functors},
                                                              {feature::transactions, PlainReason::transactions},
                                                              {feature::loss, PlainReason::loss},
                                                              {feature::thetaless, PlainReason::thetaless},
                                                              {feature::diagnose, PlainReason::diagnostics}}) {
    if (features.has(obstacle)) {
      return reason;
    }
  }
  // Leaving out a non-zero of a word that hardly recurs leaves nothing known of it.
  const double* totals = census.word_totals.data();
  const Index used_words = census.word_totals.size() - std::count(totals, totals + census.word_totals.size(), 0);
  const bool words_recur = census.nonzeros >= em_defaults::least_documents_a_word * used_words;
  return words_recur || features.has(feature::update) ? std::nullopt : std::optional(PlainReason::rare_words);
}

inline bool leaves_tokens_out(const FeatureSet& features, const Census& census) {
  return !features.has(feature::plain_em) && !reason_for_plain_em(features, census);
}

/// The batches that a new fit deals its corpus into, or 0.
inline Index batches_to_deal(const FitOptions& options, const FeatureSet& features, bool leaves_out,
                             const Census& census) {
  if (options.dealt_batches) {
    const Index documents = census.documents - census.empty_documents;
    require(*options.dealt_batches <= documents, "there are ", *options.dealt_batches, " dealt batches for ", documents,
            " documents with tokens");
    return *options.dealt_batches;
  }
  const bool cannot = !leaves_out || options.passes == 0 ||
                      features.has_any({feature::online, feature::update, feature::pruning, feature::one_topic});
  // These count whole passes, may read other documents' mixtures, or gain too slowly for a few batches to show it.
  const bool should_not = features.has_any({feature::fast_passes, feature::schedule, feature::theta_term,
                                            feature::all_theta, feature::random_start, feature::covariates});
  return cannot || should_not ? 0 : em_defaults::dealt_batches(census, options.topics);
}

inline Pace pace_of(const FeatureSet& features, Index dealt_batches) {
  if (features.has(feature::update)) {
    return Pace::update;
  }
  if (features.has(feature::online)) {
    return Pace::online;
  }
  return dealt_batches > 0 ? Pace::dealt : Pace::whole;
}

inline int inner_steps_of(Pace pace, bool leaves_out, const Scale& scale) {
  if (pace == Pace::whole) {
    return leaves_out ? 1 : em_defaults::plain_steps;
  }
  return leaves_out && pace != Pace::update ? em_defaults::batch_steps(scale) : OnlineOptions().em.inner_steps;
}

inline void set_batches(const FitOptions& options, const Facts& facts, Method& method) {
  if (method.pace == Pace::dealt) {
    method.batches = {.hands = em_defaults::batches_a_pass};
    method.blend = MovingMean{em_defaults::last_batch_weight, facts.tokens};
    method.em.tolerance *= em_defaults::dealt_tolerance_factor;
    method.least_priors = em_defaults::least_priors(facts.scale.times(em_defaults::dealt_prior_share), options.topics);
  } else if (method.pace == Pace::online) {
    const OnlineOptions online{.batch_size = std::min(options.batch_size, facts.census.documents)};
    method.batches = {.size = online.batch_size, .shuffle = true};
    method.blend = FadingMean{online.offset, online.decay, facts.tokens,
                              facts.scale.documents / static_cast<double>(online.batch_size)};
  } else if (method.pace == Pace::update) {
    method.batches = {.size = options.batch_size, .greatest_growth = fit_defaults::greatest_growth};
    method.blend = Accumulate{facts.tokens};
  }
}

/// An update keeps the model's smoothing of both matrices, and any zeros in Phi. `scale` is that of the new documents.
inline void inherit(const Inheritance& model, const Scale& scale, Method& method) {
  const bool has_one_topic = method.algorithm == Algorithm::one_topic;
  if (has_one_topic) {
    method.one_topic.token = model.token;
    method.one_topic.exploring_evidence = em_defaults::exploring_evidence(model.mean_length);
  }
  // Where the smoothing does not act, a least prior would fill the zeros of Phi.
  Matrix<double>& least = method.least_priors.phi;
  for (Index m = 0; m < least.rows(); ++m) {
    for (Index t = 0; t < least.cols(); ++t) {
      least(m, t) =
          model.acting_smoothing(m, t) > 0 ? scale.weighted_occurrence(m) * em_defaults::least_beta(least.cols()) : 0;
    }
  }
  // An update learns no prior, so it cannot do with the mere floor under a learned one.
  method.least_priors.theta.setConstant(scale.weighted_occurrence(scale.main_modality) *
                                        em_defaults::usual_alpha(least.cols()));
  // If the model's prior on Theta is only the default smoothing, training replaces it with its own, as a new fit does.
  const Row<double>& prior = model.theta_prior;
  const bool is_default =
      !has_one_topic && prior.size() > 0 && std::all_of(prior.data(), prior.data() + prior.size(), [&](double entry) {
        return entry > 0 && entry < 1.01 * method.defaults.theta[0];
      });
  method.defaults = {model.smoothing};
  (is_default ? method.defaults.theta : method.theta_prior) = prior;
}

/// The features must be free of conflicts. The model's report tells the user what was chosen, and why EM was plain.
inline Method choose_method(const FitOptions& options, const FeatureSet& features, const Facts& facts) {
  const bool leaves_out = leaves_tokens_out(features, facts.census);
  const Index dealt_batches = batches_to_deal(options, features, leaves_out, facts.census);
  const Pace pace = pace_of(features, dealt_batches);
  const Index topics = options.topics;
  const Scale scale = facts.inheritance ? facts.scale.times(1 + facts.inheritance->tokens / facts.tokens) : facts.scale;
  const double tolerance = em_defaults::tolerance(leaves_out, facts.random_topics > 0);

  Method method =
      stated_method({.inner_steps = options.thetaless ? 1 : inner_steps_of(pace, leaves_out, scale),
                     .fast_passes = options.fast_passes,
                     .tolerance = options.passes ? 0 : tolerance,
                     .execution = options.execution,
                     .m_step = options.m_step,
                     .thetaless = options.thetaless,
                     .diagnose = options.diagnose,
                     .modality_weights = options.modality_weights,
                     .frozen_topics = facts.frozen_topics,
                     .leave_one_out = leaves_out,
                     .shortlist = options.shortlist.value_or(leaves_out ? em_defaults::shortlist(topics) : 0),
                     .transaction_weights = options.transaction_weights},
                    features, pace, scale, topics);
  method.passes = options.passes.value_or(em_defaults::max_passes);
  method.pruning = options.pruning;
  method.shows_theta = features.has_any({feature::fast_passes, feature::pruning, feature::one_topic});
  method.dealt_batches = dealt_batches;
  if (const std::optional<PlainReason> plain_reason = reason_for_plain_em(features, facts.census)) {
    method.plain_reasons.push_back(*plain_reason);
  }
  method.theta_prior = facts.theta_prior;
  method.defaults = em_defaults::priors(scale, topics, leaves_out);
  if (options.thetaless || options.learn_prior) {
    method.defaults.theta = {};
  }
  if (options.one_topic) {
    method.one_topic = {scale.weighted_occurrence(scale.main_modality), em_defaults::exploring_evidence(scale.length()),
                        em_defaults::exploring_tolerance(scale, topics)};
    // In a product of probabilities one small factor rules a topic out, so the model keeps the smoothing of training.
    method.defaults = {.phi = method.least_priors.phi};
  }
  set_batches(options, facts, method);
  method.em.tolerance = options.tolerance.value_or(method.em.tolerance);
  method.has_thin_counts = method.has_thin_counts && !options.tolerance;
  if (facts.inheritance) {
    inherit(*facts.inheritance, facts.scale, method);
  }
  return method;
}

}  // namespace kedge::detail
