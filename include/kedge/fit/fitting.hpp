#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "kedge/anchors/dirichlet.hpp"
#include "kedge/artm/engine/beginning.hpp"
#include "kedge/fit/build_flags.hpp"
#include "kedge/fit/choose_covariates.hpp"
#include "kedge/fit/course.hpp"
#include "kedge/fit/identity.hpp"
#include "kedge/fit/levels.hpp"
#include "kedge/fit/like.hpp"
#include "kedge/fit/request.hpp"
#include "kedge/fit/start/start.hpp"
#include "kedge/fit/start/update_start.hpp"
#include "kedge/regularizers/prior.hpp"

namespace kedge::detail {

/// One call of `fit` or `update`, with checked options. It refuses what does not suit the corpus before any work is
/// done.
template <Real Scalar>
class Fitting {
 public:
  Fitting(const Collection<Scalar>& corpus, FitOptions options, FitExtras<Scalar> extras)
      : corpus_(corpus), options_(std::move(options)), extras_(std::move(extras)) {
    options_.execution = resolve(options_.execution);
    require_trainable(corpus_, em_options(options_));
    require(options_.batch_size == 0 || corpus_.ranks().size == 1,
            "online training updates Phi after every batch, so several ranks would do little but wait for its sum");
    check(extras_.policies, shape_of(corpus_, options_.topics), options_);
    resolve_relative_weights(corpus_, options_);
    reason_for_order_ = checked_reason_for_order(corpus_, options_, extras_.policies);
    check_parent(options_, extras_.parent);
    if (!options_.covariates.empty()) {
      covariates_ = choose_covariates(extras_.metadata, options_.covariates, options_.dates);
      design_ = {covariates_, extras_.metadata, corpus_.census().documents};
      require(design_.patterns() > 0, "no document has a value for all of the covariates ",
              excerpts(options_.covariates), "; name fewer");
    }
  }

  // NOLINTNEXTLINE(misc-no-recursion): once for each level
  static Model<Scalar> fit_hiding(const Collection<Scalar>& corpus, FitOptions options, FitExtras<Scalar> extras) {
    const Index hidden = append_hidden(options, corpus.vocabulary(), corpus.words());
    const Model<Scalar> all = Fitting(corpus, std::move(options), std::move(extras)).fit();
    return hidden == 0 ? all : Model<Scalar>(hiding(parts_of(all), hidden));
  }

  // NOLINTNEXTLINE(misc-no-recursion): once for each level
  Model<Scalar> fit() && {
    const Scale scale = scale_of(corpus_, options_.modality_weights);
    const Index batches = reason_for_order_ ? 0 : dealt_batches(corpus_.census(), options_, extras_.policies);
    require_room(batches, shortlist_for(scale, options_.start == Start::random));
    const Guidance guidance(options_.guides, options_.topics, corpus_.vocabulary(), corpus_.words());
    fit_upper_levels();
    Course<Scalar> course(corpus_, options_, extras_,
                          [&] { return identity(extras_.parent ? hash_of(*extras_.parent) : 0); });
    StartingPoint<Scalar> start{.topic_shares = Eigen::VectorXd(options_.topics)};
    if (course.resume([&](Archive& archive) { start.transfer(archive); })) {
      start.phi.setOnes(corpus_.words(), options_.topics);
    } else {
      start = find_start(guidance, batches > 0);
    }

    extras_.on_stage(Stage::em);
    Request request = choose_em(scale, words_recur(corpus_.census()), start.report.random_topics > 0);
    request.em.shortlist = shortlist_for(scale, start.report.random_topics > 0);
    require_room(batches, request.em.shortlist);
    add_theta_prior(start, guidance, request);
    if (!guidance.seeds.empty()) {
      extras_.policies.add(SeedPull(guidance.seeds));
    }
    const Collection<Scalar> corpus = weighted(corpus_, options_.modality_weights);
    Origin origin{start.report, guidance.topics};
    origin.report.mean_length = scale.length();
    origin.report.tags = options_.tags;
    count_as_seen(corpus, origin.report);
    TrainState<Scalar> state(std::move(start.phi), corpus.vocabulary());
    if (options_.batch_size > 0) {
      go_online(origin.report, request, state);
    } else if (batches > 0) {
      deal_into(batches, scale, corpus.census().tokens, request);
      state.deal = std::make_shared<const Deal<Scalar>>(corpus, batches, options_.seed);
      origin.report.dealt_batches = batches;
    }
    if (!request.batches.is_whole()) {
      assume_counts(origin.report, state);
    }
    if (!covariates_.empty()) {
      state.document_priors.emplace(covariates_, design_, options_.topics,
                                    scale.weighted_occurrence(scale.main_modality));
    }
    if (extras_.parent) {
      state.parents = parent_level(*extras_.parent, state, origin.report, options_);
    }
    const Plan<Scalar> plan = plan_of(request, corpus.vocabulary());
    if (request.batches.is_whole()) {
      keep_documents(options_.execution, corpus, {}, state, plan.phases.front().rule.traits.rows);
    }
    return course.run(trainer_of(std::move(state)), plan, corpus, request.em, std::move(origin));
  }

  /// The model keeps its own smoothing of both matrices, and any zeros in Phi.
  Model<Scalar> update(const Model<Scalar>& given) && {
    require_room(0, 0);
    Course<Scalar> course(corpus_, options_, extras_, [&] { return identity(hash_of(given)); });
    extras_.on_stage(Stage::em);
    options_.modality_weights.merge(ModalityWeights(given.inference().modality_weights));
    const Scale scale = scale_of(corpus_, options_.modality_weights);
    const Model<Scalar> model = start_of_update(given, corpus_, scale, options_);
    const Collection<Scalar> corpus = weighted(corpus_, options_.modality_weights);
    const Roles roles = extras_.policies.regularizers.roles();

    Request request = choose_em(scale.times(1 + model.report().tokens / corpus.census().tokens), true, false);
    request.em.shortlist = shortlist_of(options_, scale, false);
    go_on_from(model, roles, scale, corpus.census().tokens, request);
    const Plan<Scalar> plan = plan_of(request, model.vocabulary());

    Trainer<Scalar> trainer = trainer_of({model.phi(), model.vocabulary()});
    take_counts_of(model, roles, trainer.state);
    if (request.passes > 1) {
      trainer.state.old_counts = trainer.state.counts;
    }
    if (request.em.leave_one_out) {
      trainer.refresh_phi(at(plan.phases, plan.main_index));
    }
    Origin origin{model.report(), model.topic_info(), true, model.inference()};
    count_as_seen(corpus, origin.report);
    return course.run(std::move(trainer), plan, corpus, request.em, std::move(origin));
  }

 private:
  [[nodiscard]] FitIdentity identity(std::size_t start) const {
    const std::size_t words = hash_of(corpus_);
    return {covariates_.empty() ? words : hash_of(design_, words),
            Hash().add(hash_of(options_), extras_.policies.names(), start, sizeof(Scalar)).value()};
  }

  // NOLINTNEXTLINE(misc-no-recursion): once for each level
  void fit_upper_levels() {
    if (!options_.upper_levels.empty()) {
      extras_.on_stage(Stage::upper_levels);
      FitOptions upper = for_upper_level(options_);
      upper.topics = upper.upper_levels.back();
      upper.upper_guides.resize(upper.upper_levels.size());
      upper.guides = std::move(upper.upper_guides.back());
      upper.upper_guides.pop_back();
      upper.upper_levels.pop_back();
      upper.hierarchy_sparsing *= upper.upper_levels.empty() && !extras_.parent ? 0 : 1;
      check(upper.guides, upper.topics, {});
      extras_.parent = fit_hiding(corpus_, std::move(upper), {.policies = {}, .parent = extras_.parent});
    }
  }

  [[nodiscard]] StartingPoint<Scalar> find_start(const Guidance& guidance, bool may_sample) const {
    StartingPoint<Scalar> start = Starter(corpus_, options_, guidance).run(may_sample, extras_.on_stage);
    if (options_.learn_prior) {
      extras_.on_stage(Stage::prior);
      start.theta_prior =
          dirichlet_of(corpus_, start.phi, start.topic_shares, {.seed = options_.seed, .execution = options_.execution})
              .alpha;
    }
    return start;
  }

  [[nodiscard]] Index shortlist_for(const Scale& scale, bool has_random_topics) const {
    return shortlist_of(options_, scale,
                        !has_random_topics && covariates_.empty() && !reason_for_order_ &&
                            will_leave_out(corpus_.census(), options_, extras_.policies));
  }

  /// Training in batches of either kind keeps nothing of the documents.
  void require_room(Index dealt_batches, Index shortlist) const {
    const bool has_batches = dealt_batches > 0 || options_.batch_size > 0;
    const bool has_only_lists = keeps_only_lists(options_, extras_.policies.regularizers.roles());
    // Covariates add a row to each document's three, and about a dozen for each pattern.
    const Index for_covariates = covariates_.empty() ? 0 : held_documents(corpus_) / 3 + 4 * design_.patterns();
    require_training_memory<Scalar>(has_batches ? corpus_.most_documents() : held_documents(corpus_) + for_covariates,
                                    corpus_.words(), options_.topics, options_.execution,
                                    has_only_lists ? shortlist : 0);
  }

  Request choose_em(const Scale& scale, bool do_words_recur, bool has_random_topics) {
    plain_reason_ = reason_for_order_ && !options_.leave_one_out
                        ? reason_for_order_
                        : plain_reason(options_, extras_.policies, do_words_recur);
    Request request = request_of(options_, scale, options_.leave_one_out.value_or(!plain_reason_), has_random_topics);
    request.has_transactions = has_transactions(corpus_.census());
    return request;
  }

  /// A learned prior takes the place of the default. That of background topics is as if each document had more tokens,
  /// which were the usual share of background.
  void add_theta_prior(const StartingPoint<Scalar>& start, const Guidance& guidance, Request& request) const {
    if (!start.theta_prior.empty()) {
      request.theta_prior = RowView<const double>(start.theta_prior.data(), options_.topics);
      request.defaults.theta = {};
    } else if (!guidance.background.empty()) {
      request.theta_prior.setZero(options_.topics);
    }
    const Census& census = corpus_.census();
    const double mean_length = census.tokens / static_cast<double>(census.documents - census.empty_documents);
    for (const Index topic : guidance.background) {
      request.theta_prior[topic] += fit_defaults::background_pull * mean_length * start.topic_shares[topic];
    }
  }

  /// `seen` has counted the corpus.
  void go_online(const FitReport& seen, Request& request, TrainState<Scalar>& state) const {
    const OnlineOptions online{.batch_size = std::min(options_.batch_size, seen.documents)};
    const auto documents = static_cast<double>(seen.documents - seen.empty_documents);
    request.batches = {.size = online.batch_size, .shuffle = true};
    request.blend =
        FadingMean{online.offset, online.decay, seen.tokens, documents / static_cast<double>(online.batch_size)};
    state.random = Random(options_.seed, Stream::shuffling);
  }

  /// Batches are blended with counts, which the start lacks.
  void assume_counts(const FitReport& seen, TrainState<Scalar>& state) const {
    const Matrix<double> sizes = sizes_from(seen, corpus_.words(), options_.topics, modality_ids_of(state.vocabulary));
    state.topic_tokens.setConstant(seen.tokens / static_cast<double>(options_.topics));
    count_in_proportion(options_.execution, sizes, state);
  }

  [[nodiscard]] Plan<Scalar> plan_of(const Request& request, const Vocabulary& vocabulary) const {
    Plan<Scalar> plan = Planner(request, extras_.policies, vocabulary).plan();
    if (plain_reason_) {
      plan.plain_reasons.push_back(*plain_reason_);
    }
    return plan;
  }

  [[nodiscard]] Trainer<Scalar> trainer_of(TrainState<Scalar> state) const {
    return {std::move(state), options_.execution, OnFailure::discard_state};
  }

  const Collection<Scalar>& corpus_;
  FitOptions options_;
  FitExtras<Scalar> extras_;
  std::optional<PlainReason> reason_for_order_;
  std::optional<PlainReason> plain_reason_;
  std::vector<Covariate> covariates_;
  CovariateDesign design_;
};

template <Real Scalar>
Model<Scalar> fit(const Collection<Scalar>& corpus, const FitOptions& options, FitExtras<Scalar> extras,
                  BuildFlags /*flags*/ = {}) {
  check_new_fit(options);
  return Fitting<Scalar>::fit_hiding(corpus, options, std::move(extras));
}

template <Real Scalar>
Model<Scalar> update(const Model<Scalar>& model, const Collection<Scalar>& corpus, FitOptions options,
                     FitExtras<Scalar> extras, BuildFlags /*flags*/ = {}) {
  require(!extras.parent, "an update keeps the model's levels, and takes no others");
  options = options_of_update(model, std::move(options));
  if (corpus.census().nonzeros == 0) {
    check(extras.policies, shape_of(corpus, options.topics), options);
    return with_empty_documents(model, corpus.census().documents);
  }
  return Fitting<Scalar>(corpus, std::move(options), std::move(extras)).update(model);
}

// Those two take most of a program's time to compile. The CMake target kedge::compiled compiles them just once.
#ifdef KEDGE_COMPILED
extern template Model<float> fit(const Collection<float>&, const FitOptions&, FitExtras<float>, BuildFlags);
extern template Model<float> update(const Model<float>&, const Collection<float>&, FitOptions, FitExtras<float>,
                                    BuildFlags);
#endif

}  // namespace kedge::detail
