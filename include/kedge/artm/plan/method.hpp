#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "kedge/artm/plan/conflicts.hpp"
#include "kedge/artm/plan/defaults.hpp"

namespace kedge::detail {

/// How tokens are shared among the topics in the main passes.
enum class Algorithm : std::uint8_t { plain, thetaless, in_order, leave_out, one_topic };

/// Which documents come before each M-step.
enum class Pace : std::uint8_t {
  /// All of them do, and their mixtures are kept.
  whole,
  /// One hand of a random deal does.
  dealt,
  /// A batch does, and earlier batches fade.
  online,
  /// A batch does, and its counts join those of a model.
  update
};

/// The settings of training with one topic a document.
struct OneTopic {
  /// The weighted count of one occurrence.
  double token = 1;
  double exploring_evidence = 1;
  double exploring_tolerance = 0;
};

/// All that has been decided about a training. `plan_of` divides its passes among phases.
struct Method {
  Algorithm algorithm = Algorithm::plain;
  Pace pace = Pace::whole;
  ArtmOptions em{};
  /// The passes in all, without those of pruning.
  int passes = End::never;
  std::optional<Pruning> pruning{};
  /// Whether the caller or a later rule may read the documents' mixtures.
  bool shows_theta = true;

  /// Whether Phi has too few tokens for the tolerance to need more than one main pass.
  bool has_thin_counts = false;

  /// The batches of the main passes, and how their counts join those before.
  Batches batches{};
  Blend blend{};
  Index dealt_batches = 0;

  /// The size of all the documents that the counts stand for. Leaving tokens out needs it.
  Scale scale{};
  /// The smoothing of the finished model, wherever no prior among the regularizers takes its place.
  Priors defaults{};
  /// A further prior on Theta, which nothing replaces. It may be empty.
  Row<double> theta_prior{};
  /// What steadies training while tokens are left out.
  Priors least_priors{};
  OneTopic one_topic{};
  /// Why some or all passes are plain EM.
  std::vector<PlainReason> plain_reasons{};
};

/// Leave-out EM has n_td from the shares, so it keeps a row for each document only if something else needs that.
inline bool keeps_rows(const Method& method, const Roles& roles) {
  return method.shows_theta || roles.theta || method.theta_prior.size() > 0;
}

inline Algorithm algorithm_for(const FeatureSet& features, bool leaves_out) {
  if (leaves_out) {
    return features.has(feature::one_topic) ? Algorithm::one_topic : Algorithm::leave_out;
  }
  if (features.has_any(feature::in_order)) {
    return Algorithm::in_order;
  }
  return features.has(feature::thetaless) ? Algorithm::thetaless : Algorithm::plain;
}

/// The method that explicit options state. Only leaving tokens out brings defaults, and only it reads `scale`.
inline Method stated_method(ArtmOptions em, const FeatureSet& features, Pace pace, const Scale& scale, Index topics) {
  Method method{algorithm_for(features, em.leave_one_out), pace, std::move(em)};
  if (!method.em.leave_one_out) {
    return method;
  }
  method.scale = scale;
  method.defaults = em_defaults::priors(scale, topics, true);
  method.least_priors = em_defaults::least_priors(scale, topics);
  method.em.shortlist = std::min(method.em.shortlist, topics);
  if (pace == Pace::whole) {
    method.has_thin_counts = method.em.tolerance >= anchored_tolerance &&
                             em_defaults::mean_count(scale, scale.main_modality, topics) < em_defaults::thin_count;
    method.em.tolerance = em_defaults::leave_out_tolerance(method.em.tolerance, scale, topics);
  }
  for (const auto& [cause, reason] :
       {std::pair{feature::fast_passes, PlainReason::fast_passes}, std::pair{feature::pruning, PlainReason::pruning}}) {
    if (features.has(cause)) {
      method.plain_reasons.push_back(reason);
    }
  }
  return method;
}

}  // namespace kedge::detail
