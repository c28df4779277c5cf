#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "kedge/anchors/dirichlet.hpp"
#include "kedge/artm/engine/training.hpp"
#include "kedge/artm/extensions/covariate_priors.hpp"
#include "kedge/artm/extensions/parent_level.hpp"
#include "kedge/artm/plan/documents.hpp"
#include "kedge/fit/categories/start.hpp"
#include "kedge/fit/checkpoint_file.hpp"
#include "kedge/fit/checks.hpp"
#include "kedge/fit/choose_covariates.hpp"
#include "kedge/fit/extras.hpp"
#include "kedge/fit/identity.hpp"
#include "kedge/fit/levels.hpp"
#include "kedge/fit/seeds/limits.hpp"
#include "kedge/fit/start/few_words.hpp"
#include "kedge/fit/start/start.hpp"

namespace kedge::detail {

/// One call of `fit` or `update`: check, find the start, choose the method, train.
template <Real Scalar>
class Fitting {
 public:
  /// `found` are anchor topics to start from, or null.
  // NOLINTNEXTLINE(misc-no-recursion): once for each level
  static Model<Scalar> fit(const Collection<Scalar>& corpus, FitOptions options, FitExtras<Scalar> extras,
                           const FoundTopics<Scalar>* found = nullptr) {
    if (asks_for_categories(options)) {
      return Fitting(corpus, std::move(options), std::move(extras), nullptr).fit_under_categories();
    }
    check_ranges(options, {});
    const Index hidden = append_hidden(options, corpus.vocabulary(), corpus.words());
    const Model<Scalar> all = Fitting(corpus, std::move(options), std::move(extras), nullptr).fit_anew(found);
    return hidden == 0 ? all : Model<Scalar>(hiding(parts_of(all), hidden));
  }

  /// Updates one level, whose hidden topics are shown.
  static Model<Scalar> update(const Model<Scalar>& model, const Collection<Scalar>& corpus, const FitOptions& options,
                              FitExtras<Scalar> extras) {
    return Fitting(corpus, options_of_update(model, options), std::move(extras), &model.inference()).go_on_from(model);
  }

  /// Fits the `upper_levels`, under `parent` if there is one, and returns the lowest of them.
  // NOLINTNEXTLINE(misc-no-recursion): once for each level
  static Model<Scalar> fit_upper_levels(const Collection<Scalar>& corpus, const FitOptions& options,
                                        const std::optional<Model<Scalar>>& parent) {
    FitOptions upper = for_upper_level(options);
    upper.topics = upper.upper_levels.back();
    upper.upper_guides.resize(upper.upper_levels.size());
    upper.guides = std::move(upper.upper_guides.back());
    upper.upper_guides.pop_back();
    upper.upper_levels.pop_back();
    upper.hierarchy_sparsing *= upper.upper_levels.empty() && !parent ? 0 : 1;
    return fit(corpus, std::move(upper), {.policies = {}, .parent = parent});
  }

 private:
  /// Refuses all that it can before any work is done. `earlier` is the inference of the model to update, or null.
  Fitting(const Collection<Scalar>& documents, FitOptions options, FitExtras<Scalar> extras, const Inference* earlier)
      : documents_(documents),
        options_(std::move(options)),
        extras_(std::move(extras)),
        features_(checked_features(options_,
                                   {.is_update = earlier != nullptr, .has_parent = extras_.parent.has_value()},
                                   features_of(extras_.policies) | features_of(documents) |
                                       (earlier != nullptr ? features_of(*earlier) : FeatureSet()))) {
    options_.execution = resolve(options_.execution);
    if (!features_.has(feature::categories)) {
      check_functors(options_, shape_of(documents_, options_.topics), extras_.policies);
      check_parent(options_, extras_.parent);
    }
  }

  /// The categories are a level above like any other. Only they tell how many topics there are.
  // NOLINTNEXTLINE(misc-no-recursion): the fits within have no categories
  Model<Scalar> fit_under_categories() && {
    require_tokens(documents_);
    extras_.on_stage(Stage::categories);
    const auto fit_plain = [](const Collection<Scalar>& corpus, const FitOptions& plain) {  // NOLINT(misc-no-recursion)
      return fit(corpus, plain, {});
    };
    const auto [level, found] = CategoryStart<Scalar>(documents_, options_, fit_plain).run();
    options_.categories.clear();
    options_.categories_from.clear();
    options_.topics = found.psi.rows();
    options_.parent_weight *= fit_defaults::category_weight;
    extras_.parent = level;
    return fit(documents_, std::move(options_), std::move(extras_), &found);
  }

  // NOLINTNEXTLINE(misc-no-recursion): once for each level
  Model<Scalar> fit_anew(const FoundTopics<Scalar>* found) && {
    require_tokens(documents_);
    require_training_memory<Scalar>(0, documents_.words(), options_.topics, options_.execution);
    const Collection<Scalar> corpus = prepare_documents({});
    Facts facts = facts_about(corpus);
    facts.random_topics = options_.start == Start::random ? options_.topics : 0;
    const CovariateDesign design = checked_design();
    const Method expected = choose_method(options_, features_, facts);
    require_room(expected, design);
    const Guidance guidance(options_.guides, options_.topics, corpus.vocabulary(), corpus.words());

    if (!options_.upper_levels.empty()) {
      extras_.on_stage(Stage::upper_levels);
      extras_.parent = fit_upper_levels(documents_, options_, extras_.parent);
    }
    open_checkpoint(extras_.parent ? hash_of(*extras_.parent) : 0, design);
    StartingPoint<Scalar> start = find_start(guidance, found, expected);

    extras_.on_stage(Stage::em);
    facts.random_topics = start.report.random_topics;
    facts.frozen_topics = frozen_among(guidance.topics);
    facts.theta_prior = theta_prior_for(start, guidance);
    const Method method = choose_method(options_, features_, facts);
    require_room(method, design);
    const std::optional<SubjectLimits> limits = hold_seeded_topics(guidance.seeds);
    Origin origin{start.report, guidance.topics};
    origin.report.mean_length = facts.scale.length();
    origin.report.tags = options_.tags;
    origin.report.dealt_batches = method.dealt_batches;
    count_as_seen(corpus, origin.report);

    Training<Scalar> training({std::move(start.phi), corpus.vocabulary()}, std::move(origin), method, extras_.policies,
                              OnFailure::discard_state);
    prepare_state(training, corpus);
    extend(training, design, facts.scale, found != nullptr ? found->psi : Matrix<double>());
    ModelParts<Scalar> trained = train(std::move(training), corpus, [&](Archive& archive) { start.transfer(archive); });
    if (limits) {
      limits->unname_strays(trained);
    }
    return Model<Scalar>(std::move(trained));
  }

  Model<Scalar> go_on_from(const Model<Scalar>& given) && {
    if (documents_.census().nonzeros == 0) {
      return with_empty_documents(given, documents_.census().documents);
    }
    const Collection<Scalar> corpus = prepare_documents(given.inference());
    Facts facts = facts_about(corpus);
    require_training_memory<Scalar>(corpus.most_documents(), corpus.words(), options_.topics, options_.execution);
    const CovariateDesign design = design_under(given.inference().covariates, corpus);
    open_checkpoint(hash_of(given), design);

    extras_.on_stage(Stage::em);
    const Model<Scalar> model = start_of_update(given, documents_, facts.scale, options_);
    const Roles roles = extras_.policies.regularizers.roles();
    facts.frozen_topics = frozen_among(model.topic_info());
    facts.inheritance = inheritance_of(model, features_, roles);
    const Method method = choose_method(options_, features_, facts);

    std::optional<FewWords<Scalar>> few;
    if (FewWords<Scalar>::suits(given, model, corpus, method, extras_.policies)) {
      few.emplace(model, corpus);
    }
    TrainState<Scalar> state = few ? few->state() : state_with_counts(model, roles);
    if (method.passes > 1) {
      state.old_counts = state.counts;
    }
    Origin origin{model.report(), model.topic_info(), true, model.inference()};
    std::swap(origin.report.tags, options_.tags);
    origin.report.tags.merge(options_.tags);
    count_as_seen(corpus, origin.report);
    Training<Scalar> training(std::move(state), std::move(origin), method, extras_.policies, OnFailure::discard_state);
    training.extensions() = extensions_of<Scalar>(given.inference().covariates, design);
    ModelParts<Scalar> trained = train(std::move(training), few ? few->documents() : corpus, [](Archive&) {});
    return Model<Scalar>(few ? few->widened(std::move(trained)) : std::move(trained));
  }

  static TrainState<Scalar> state_with_counts(const Model<Scalar>& model, const Roles& roles) {
    TrainState<Scalar> state(std::move(parts_of(model).phi.to_change()), model.vocabulary());
    take_counts_of(model, roles, state);
    return state;
  }

  /// Adds the regularizers of any seeds.
  std::optional<SubjectLimits> hold_seeded_topics(const std::vector<Seeds>& seeds) {
    if (seeds.empty()) {
      return std::nullopt;
    }
    const Index held = std::ssize(seeds) - std::ranges::count(seeds, 0.0, &Seeds::strength);
    SubjectLimits limits(seeds, Subjects(documents_, seeds).limits(options_.topics - held));
    extras_.policies.add(SeedPull(seeds));
    extras_.policies.add(limits);
    return limits;
  }

  /// Settles the weights in the options, and returns the documents as training takes them.
  Collection<Scalar> prepare_documents(const Inference& earlier) {
    check_positions(documents_, features_, options_.transaction_weights, options_.topics, options_.execution);
    keep_earlier_weights(options_.modality_weights, earlier.modality_weights, documents_.vocabulary());
    resolve_relative_weights(documents_, options_);
    options_.transaction_weights.merge(TransactionWeights(earlier.transaction_weights));
    return as_trained(documents_, features_, options_.modality_weights);
  }

  [[nodiscard]] Facts facts_about(const Collection<Scalar>& corpus) const {
    return {documents_.census(), scale_of(documents_, options_.modality_weights),
            counted_tokens(corpus, features_, options_.transaction_weights)};
  }

  /// Chooses the levels and knots of any covariates, and returns the documents' features.
  CovariateDesign checked_design() {
    if (options_.covariates.empty()) {
      return {};
    }
    const Metadata columns = documents_.columns(options_.covariates);
    covariates_ = choose_covariates(columns, options_.covariates, options_.dates);
    CovariateDesign design(covariates_, columns, documents_.census().documents);
    require(design.patterns() > 0, "no document has a value for all of the covariates ", excerpts(options_.covariates),
            "; name fewer");
    const std::string own = concat(hash_of(design, 0));
    require(documents_.ranks().gather(own).front() == own, "the covariates are read otherwise than on rank 0");
    return design;
  }

  /// Training in batches keeps nothing of the documents.
  void require_room(const Method& method, const CovariateDesign& design) const {
    const bool is_whole = method.pace == Pace::whole;
    const bool has_rows = !method.em.leave_one_out || keeps_rows(method, extras_.policies.regularizers.roles());
    // Memory is counted in documents, of three rows each. Covariates take one row for each document of a block, and
    // twelve for each pattern.
    const Index for_covariates = covariates_.empty() ? 0 : documents_.most_documents() / 3 + 4 * design.patterns();
    const Index held = is_whole ? held_documents(documents_) : documents_.most_documents();
    const Index shared = is_whole ? held_nonzeros(documents_) : documents_.most_nonzeros();
    require_training_memory<Scalar>((has_rows ? held : 0) + for_covariates, documents_.words(), options_.topics,
                                    options_.execution, method.em.leave_one_out ? shared : 0);
  }

  /// `start` is the hash of any model that training starts from or lies under.
  void open_checkpoint(std::size_t start, const CovariateDesign& design) {
    if (!options_.checkpoint.path.empty()) {
      const FitIdentity identity{hash_of(design, hash_of(documents_)),
                                 Hash().add(options_, extras_.policies.names(), start, sizeof(Scalar)).value()};
      checkpoint_.emplace(options_.checkpoint.path, identity, documents_.ranks());
    }
  }

  [[nodiscard]] StartingPoint<Scalar> find_start(const Guidance& guidance, const FoundTopics<Scalar>* found,
                                                 const Method& training) const {
    if (checkpoint_ && checkpoint_->can_resume()) {
      StartingPoint<Scalar> saved{Matrix<Scalar>::Ones(documents_.words(), options_.topics),
                                  Eigen::VectorXd(options_.topics)};
      checkpoint_->load([&](Archive& archive) { saved.transfer(archive); });
      return saved;
    }
    Starter starter(documents_, options_, guidance);
    StartingPoint<Scalar> start =
        found != nullptr ? std::move(starter).run(*found) : std::move(starter).run(training, extras_.on_stage);
    if (options_.learn_prior) {
      extras_.on_stage(Stage::prior);
      start.theta_prior = dirichlet_of(documents_, start.phi, start.topic_shares,
                                       {.seed = options_.seed, .execution = options_.execution})
                              .alpha;
    }
    return start;
  }

  /// Background topics get a prior as if each document had more tokens, which were the usual share of background.
  [[nodiscard]] Row<double> theta_prior_for(const StartingPoint<Scalar>& start, const Guidance& guidance) const {
    const Index size = guidance.background.empty() ? std::ssize(start.theta_prior) : options_.topics;
    Row<double> prior = Row<double>::Zero(size);
    std::ranges::copy(start.theta_prior, prior.data());
    const Census& census = documents_.census();
    const double mean_length = census.tokens / static_cast<double>(census.documents - census.empty_documents);
    for (const Index topic : guidance.background) {
      prior[topic] += fit_defaults::background_pull * mean_length * start.topic_shares[topic];
    }
    return prior;
  }

  /// Whole passes keep each document's mixture. Batches are blended with counts instead, which the start lacks.
  void prepare_state(Training<Scalar>& training, const Collection<Scalar>& corpus) const {
    const Method& method = training.method();
    if (method.pace == Pace::whole) {
      training.keep_documents(corpus);
      return;
    }
    TrainState<Scalar>& state = training.state();
    if (method.pace == Pace::dealt) {
      state.deal = std::make_shared<const Deal<Scalar>>(corpus, method.dealt_batches, options_.seed);
    }
    const FitReport& seen = training.origin.report;
    state.random = Random(options_.seed, Stream::shuffling);
    state.topic_tokens.setConstant(seen.tokens / static_cast<double>(options_.topics));
    count_in_proportion(options_.execution,
                        sizes_from(seen, corpus.words(), options_.topics, modality_ids_of(state.vocabulary)), state);
  }

  /// Psi starts uniform if `psi` is empty.
  void extend(Training<Scalar>& training, const CovariateDesign& design, const Scale& scale,
              const Matrix<double>& psi) const {
    if (!covariates_.empty()) {
      training.extensions().emplace_back(new LearnedCovariates<Scalar>(covariates_, design, options_.topics,
                                                                       scale.weighted_occurrence(scale.main_modality)));
    }
    if (extras_.parent) {
      training.extensions().emplace_back(
          new ParentLevel<Scalar>(shared_parts_of(*extras_.parent), training.state(),
                                  modality_shares_of(training.origin.report, documents_.vocabulary()),
                                  psi.size() > 0 ? psi : uniform_psi(options_.topics, extras_.parent->topics()),
                                  {options_.parent_weight, options_.hierarchy_sparsing}, options_.execution));
    }
  }

  /// A checkpoint holds what `transfer_start` saves, and then the state of the training.
  ModelParts<Scalar> train(Training<Scalar>&& training, const Collection<Scalar>& corpus,
                           FunctionRef<void(Archive&)> transfer_start) {
    const auto transfer = [&](Archive& archive) {
      transfer_start(archive);
      training.transfer(archive);
    };
    if (checkpoint_ && checkpoint_->can_resume()) {
      checkpoint_->load(transfer);
    }
    bool is_pruning = false;
    const auto before_pass = [&](const Phase<Scalar>& phase) {
      if (phase.pruning && !std::exchange(is_pruning, true)) {
        extras_.on_stage(Stage::pruning);
      }
      if (checkpoint_) {
        checkpoint_->save(training.state().passes(), options_.checkpoint.every, transfer);
      }
    };
    // All ranks follow the most urgent of their observers.
    training.follow_plan(corpus, before_pass, [&](const PassReport& pass) {
      return static_cast<Control>(std::ranges::max(corpus.ranks().gather(static_cast<Index>(extras_.on_pass(pass)))));
    });
    return std::move(training).model();
  }

  /// The documents before any weights.
  const Collection<Scalar>& documents_;
  FitOptions options_;
  FitExtras<Scalar> extras_;
  FeatureSet features_;
  std::vector<Covariate> covariates_;
  std::optional<CheckpointFile> checkpoint_;
};

}  // namespace kedge::detail
