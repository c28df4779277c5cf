#pragma once

#include <utility>

#include "kedge/artm/engine/beginning.hpp"
#include "kedge/fit/options.hpp"

namespace kedge::detail {

/// The options, checked, with an update's defaults and what the model insists on.
template <Real Scalar>
FitOptions options_of_update(const Model<Scalar>& model, FitOptions options) {
  require(options.topics == 0 || options.topics == model.topics(), "an update keeps the model's ", model.topics(),
          " topics, got ", options.topics);
  require(options.guides.empty() && options.hidden_guides.empty() && options.anchors.empty() &&
              options.start == Start::anchors && !options.learn_prior && options.recovery == RecoveryMethod::l2 &&
              options.rectification == Rectification::none,
          "an update starts from the model, so it takes no guides, anchors or other options of the start");
  require(options.covariates.empty(),
          "an update takes no covariates, as they are learned from all the documents at once; fit anew");
  require(options.upper_levels.empty(), "an update keeps the model's levels, and takes no others");
  require_no_covariates(model.inference());
  require(options.dealt_batches.value_or(0) == 0, "an update takes documents in order, and not in dealt batches");
  require(!options.one_topic || model.inference().one_topic,
          "an update cannot give one topic a document to a model of mixtures; fit anew, with topics like the model's");
  options.one_topic = model.inference().one_topic;
  require(!options.one_topic || options.shortlist.value_or(0) == 0,
          "an update with one topic a document has no shortlist");
  options.topics = model.topics();
  options.passes = options.passes.value_or(1);
  options.batch_size = options.batch_size == 0 ? OnlineOptions().batch_size : options.batch_size;
  options.thetaless = options.thetaless || model.report().thetaless;
  check(options);
  return options;
}

template <Real Scalar>
bool has_zeros_to_keep(const Model<Scalar>& model) {
  const Row<Scalar> least = model.phi().colwise().minCoeff();
  for (Index t = 0; t < model.topics(); ++t) {
    if (least[t] == 0 && !at(model.topic_info(), t).frozen) {
      return true;
    }
  }
  return false;
}

/// For a model that does not know how many tokens it has seen.
inline double tokens_to_assume(const FitReport& report, const Census& fresh, Index words) {
  const auto documents = static_cast<double>(report.documents - report.empty_documents);
  return documents > 0 ? documents * fresh.tokens / static_cast<double>(fresh.documents - fresh.empty_documents)
                       : fit_defaults::assumed_tokens_a_word * token_weight(fresh) * static_cast<double>(words);
}

/// n_t within each modality, as far as a report tells. Without shares, topics are of one size, and modalities go by
/// their words.
inline Matrix<double> sizes_from(const FitReport& report, Index words, Index topics, ModalityIds modality_of) {
  const Eigen::VectorXd sizes = modality_sizes(modality_of, words);
  Matrix<double> tokens(modality_of.count, topics);
  for (Index m = 0; m < modality_of.count; ++m) {
    const double share = std::ssize(report.modality_shares) == modality_of.count
                             ? at(report.modality_shares, m)
                             : sizes[m] / static_cast<double>(words);
    for (Index t = 0; t < topics; ++t) {
      tokens(m, t) = report.tokens * share *
                     (report.topic_shares.empty() ? 1 / static_cast<double>(topics) : at(report.topic_shares, t));
    }
  }
  return tokens;
}

/// The model as `update` goes on from it: with counts, for as many tokens as it is to have seen, and with a smoothing.
template <Real Scalar>
Model<Scalar> start_of_update(const Model<Scalar>& model, const Collection<Scalar>& corpus, const Scale& scale,
                              const FitOptions& options) {
  ModelParts<Scalar> parts = parts_of(model);
  FitReport& report = parts.report;
  SeenCounts<Scalar>& seen = parts.seen;
  if (parts.vocabulary.empty() && !parts.vocabulary.input_words()) {
    parts.vocabulary = corpus.vocabulary();
  }
  const ModalityIds modality_of = modality_ids_of(parts.vocabulary);
  if (seen.sizes.rows() != modality_of.count || report.tokens == 0) {
    seen = {};
  }

  if (options.seen_tokens || report.tokens == 0) {
    report.assumed_tokens = options.seen_tokens.value_or(tokens_to_assume(report, corpus.census(), model.words()));
    if (!seen.empty()) {
      seen.sizes *= report.assumed_tokens / report.tokens;
      seen.by_word *= static_cast<Scalar>(report.assumed_tokens / report.tokens);
    }
    report.tokens = report.assumed_tokens;
  }
  if (seen.empty()) {
    seen.sizes = sizes_from(report, model.words(), model.topics(), modality_of);
    seen.smoothing.setZero(modality_of.count, model.topics());
  }
  if (seen.smoothing.isZero(0) && !has_zeros_to_keep(model)) {
    seen.smoothing = em_defaults::priors(scale, model.topics(), false).phi;
  }
  if (modality_of.count > 1 && report.modality_shares.empty()) {
    const Eigen::VectorXd shares = seen.sizes.rowwise().sum() / seen.sizes.sum();
    report.modality_shares.assign(shares.begin(), shares.end());
  }
  return Model<Scalar>(std::move(parts));
}

/// Turns the request for a new fit into that for an update of a model from `start_of_update`.
template <Real Scalar>
void go_on_from(const Model<Scalar>& model, const Roles& roles, const Scale& scale, double new_tokens,
                Request& request) {
  request.em.inner_steps = OnlineOptions().em.inner_steps;
  request.em = continuing(model, std::move(request.em));
  request.batches.greatest_growth = fit_defaults::greatest_growth;
  request.blend = Accumulate{new_tokens};
  if (request.one_topic) {
    request.one_topic->token = model.inference().token;
    request.one_topic->exploring_evidence = em_defaults::exploring_evidence(model.report().mean_length);
  }
  request.defaults.phi = seen_by(model).smoothing;
  // Where the default smoothing does not act, a least prior would fill the zeros of Phi.
  const Matrix<double> smoothing = left_to_default(request.defaults, roles, model.vocabulary()).phi;
  Matrix<double>& least = request.least_priors.phi;
  for (Index m = 0; m < least.rows(); ++m) {
    for (Index t = 0; t < least.cols(); ++t) {
      least(m, t) = smoothing(m, t) > 0 ? scale.weighted_occurrence(m) * em_defaults::least_beta(least.cols()) : 0;
    }
  }

  // A prior on Theta that is about the default goes on as one, so leave-out training takes its own instead.
  Row<double> prior = theta_prior_of(model, request.em, roles);
  const bool is_default = !request.one_topic && prior.size() > 0 && prior.minCoeff() > 0 &&
                          prior.maxCoeff() < 1.01 * request.defaults.theta[0];
  request.defaults.theta = {};
  (is_default ? request.defaults.theta : request.theta_prior) = std::move(prior);
}

/// An update with documents that have none of the model's words.
template <Real Scalar>
Model<Scalar> with_empty_documents(const Model<Scalar>& model, Index documents) {
  ModelParts<Scalar> parts = parts_of(model);
  parts.report.documents += documents;
  parts.report.empty_documents += documents;
  return Model<Scalar>(std::move(parts));
}

}  // namespace kedge::detail
