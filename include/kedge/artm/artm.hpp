#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "kedge/artm/engine/beginning.hpp"
#include "kedge/artm/engine/outcome.hpp"
#include "kedge/artm/engine/stopping.hpp"
#include "kedge/artm/observer.hpp"

namespace kedge {

/// This is where training starts or stands. Plain EM goes on from another trainer's state with the same bits.
template <Real Scalar = float>
struct ArtmState {
  /// This holds p(word | topic), words x topics. Columns are scaled to sum 1 within each modality, and none may be all
  /// zeros.
  Matrix<Scalar> phi{};
  /// This holds p(topic | document), documents x topics. Rows are scaled to sum 1. Empty means that every row is
  /// uniform.
  Matrix<Scalar> theta{};
  /// These are the passes made so far. The next pass is numbered after them.
  std::vector<PassReport> history{};
};

/// This trainer runs regularized EM a pass at a time, from any start. ARTM stands for additive regularization of topic
/// models. With n_dw the counts, l the `Loss` and R the sum of the regularizers, it maximises
///
///     sum over d, w of n_dw l(sum over t of phi_wt theta_td) + R(Phi, Theta).
///
/// With `ArtmOptions::as_in_fit()` it runs the algorithm of `fit()`. A pass costs O(inner_steps * nonzeros * topics).
/// If a pass throws, the trainer is left as it was before that pass.
///
/// @include artm.cpp
template <Real Scalar = float>
class Artm {
 public:
  /// Starts from a whole state. `functors` are any regularizers and at most one loss, and they are copied. A matrix of
  /// `documents` is borrowed or copied as `Counts` does it.
  template <TrainingDocuments Input, class... Functors>
  Artm(Input&& documents, ArtmState<Scalar> start, const ArtmOptions& options = {}, Functors... functors)
      : Artm(detail::Policies<Scalar>::of(std::move(functors)...),
             detail::to_collection<Scalar>(std::forward<Input>(documents)), std::move(start), options) {}

  /// Starts from `phi` (words x topics) and a uniform Theta. `functors` are any regularizers and at most one loss.
  template <TrainingDocuments Input, class Derived, class... Functors>
  Artm(Input&& documents, const Eigen::MatrixBase<Derived>& phi, const ArtmOptions& options = {}, Functors... functors)
      : Artm(std::forward<Input>(documents), ArtmState<Scalar>{.phi = phi.template cast<Scalar>()}, options,
             std::move(functors)...) {}

  /// Makes up to `passes` more passes, and returns why it ended. It ends early if the observer returns `Stop` or the
  /// tolerance is met.
  template <Observer F = detail::NoObserver>
  StopReason run(int passes, F&& observer = {}) {  // NOLINT(*-missing-std-forward): called many times
    const auto pass = [&] { return detail::notify(observer, make_pass(plan_.phase_of(trainer_.state.passes() + 1))); };
    const auto has_settled = [&] {
      return detail::has_settled(main_phase(), trainer_.state, status_.unwatched_passes);
    };
    return status_.stop_reason = detail::run_passes(passes, pass, has_settled);
  }

  /// Makes the last three passes of leave-one-out EM, which give rare words back their topics. Plain EM has none.
  void finish() {
    for (Index i = plan_.main_index + 1; i < std::ssize(plan_.phases); ++i) {
      for (int pass = 0; pass < detail::at(plan_.phases, i).end.passes; ++pass) {
        make_pass(detail::at(plan_.phases, i));
      }
    }
  }

  /// Makes passes that zero the least useful counts n_wt before the M-step. Train first, and do not smooth Phi, which
  /// would fill the zeros again.
  template <Observer F = detail::NoObserver>
  StopReason prune(const Pruning& pruning = {}, F&& observer = {}) {  // NOLINT(*-missing-std-forward): as above
    detail::check(pruning);
    const detail::Phase<Scalar> phase = planner().pruning(pruning);
    const StopReason reason =
        detail::run_passes(pruning.passes, [&] { return detail::notify(observer, make_pass(phase)); });
    status_.stop_reason = reason == StopReason::observer ? reason : status_.stop_reason;
    return reason;
  }

  /// Replaces the regularizers and the loss for all later passes.
  template <class... Functors>
  void set_functors(Functors... functors) {
    set_policies(detail::Policies<Scalar>::of(std::move(functors)...));
  }

  /// Returns what the next pass of `prune()` would take each entry of Phi to be worth, words x topics.
  [[nodiscard]] Matrix<double> pruning_costs(PruningCost cost = PruningCost::obd) {
    return trainer_.pruning_costs(planner().pruning({.cost = cost}), corpus_, cost);
  }

  /// Returns a copy of the present p(word | topic), words x topics.
  [[nodiscard]] Matrix<Scalar> phi() const { return trainer_.finished_phi(last_phase_); }
  /// Returns a copy of the present p(topic | document), documents x topics.
  [[nodiscard]] Matrix<Scalar> theta() const { return padded_theta().unpadded(); }
  /// Returns the report of every pass so far.
  [[nodiscard]] std::vector<PassReport> history() const { return trainer_.state.history; }

  /// Returns Phi, Theta and the history, from which a new trainer can go on.
  [[nodiscard]] ArtmState<Scalar> state() const { return {phi(), theta(), history()}; }

  /// Returns all that training has reached as bytes for `restore()`, with the counts that leave-one-out EM needs. Only
  /// the same build can read them.
  [[nodiscard]] std::vector<char> save() {
    return detail::to_bytes([&](detail::Archive& archive) { transfer(archive, trainer_.state, status_); });
  }

  /// Goes back to the state that `save()` gave. With the same documents, options and functors, training goes on with
  /// the same bits.
  void restore(std::span<const char> saved) {
    detail::TrainState<Scalar> state(trainer_.state.phi.unpadded(), corpus_.vocabulary());
    state.documents.emplace(corpus_, state.topics());
    Status status;
    detail::from_bytes(saved, "the saved state is of other documents, or from another build",
                       [&](detail::Archive& archive) { transfer(archive, state, status); });
    last_phase_ = status.is_finished ? plan_.phases.back() : main_phase();
    if (status.is_pruned) {
      last_phase_ = planner().pruning({.cost = PruningCost::count});
    }
    trainer_.state = std::move(state);
    status_ = status;
  }

  /// Returns R(Phi, Theta), summed over the regularizers that give their value. Throws if the documents are streamed.
  [[nodiscard]] double regularization() const {
    detail::require(corpus_.is_whole(), "the value of R needs all of Theta at once, which streaming does not have");
    return detail::regularization({.regularizers = policies_.regularizers}, corpus_,
                                  detail::PaddedMatrix<Scalar>(phi()), padded_theta(),
                                  std::max(trainer_.state.passes(), 1));
  }

  /// Returns the present topics as a model, with the inference that they were trained for.
  [[nodiscard]] Model<Scalar> model() const {
    detail::Origin origin{.report = {.stop_reason = status_.stop_reason}};
    detail::count_as_seen(corpus_, origin.report);
    detail::ModelParts<Scalar> parts = detail::outcome_of(trainer_, plan_, last_phase_, request_.em, std::move(origin));
    parts.inference = detail::inference_after(trainer_.state, plan_, main_phase(), request_.em);
    return Model<Scalar>(std::move(parts));
  }

 private:
  struct Status {
    StopReason stop_reason = StopReason::not_run;
    /// What the last pass did to Phi.
    bool is_finished = false;
    bool is_pruned = false;
    /// The first passes, whose perplexities do not compare with those of the main ones.
    int unwatched_passes = 0;
  };

  static void transfer(detail::Archive& archive, detail::TrainState<Scalar>& state, Status& status) {
    state.transfer(archive);
    archive(status.stop_reason, status.is_finished, status.is_pruned, status.unwatched_passes);
  }

  Artm(detail::Policies<Scalar> policies, const detail::Collection<Scalar>& corpus, ArtmState<Scalar> start,
       const ArtmOptions& options)
      : request_(request_for(corpus, start, detail::resolve(options))),
        corpus_(detail::weighted(corpus, options.modality_weights)),
        trainer_({std::move(start.phi), corpus.vocabulary()}, request_.em.execution, detail::OnFailure::keep_state) {
    set_policies(std::move(policies));
    detail::TrainState<Scalar>& state = trainer_.state;
    detail::keep_documents(request_.em.execution, corpus_, detail::checked_mixtures("theta", std::move(start.theta)),
                           state, plan_.phases.front().rule.traits.rows);
    state.history = std::move(start.history);
    for (const PassReport& pass : state.history) {
      state.watched.push_back(pass.perplexity);
    }
    status_.unwatched_passes = plan_.has_opening ? std::max(state.passes(), options.fast_passes) + 1 : 0;
    last_phase_ = main_phase();
  }

  static detail::Request request_for(const detail::Collection<Scalar>& corpus, const ArtmState<Scalar>& start,
                                     const ArtmOptions& options) {
    const Index topics = start.phi.cols();
    const Index documents = corpus.own_documents().size();
    detail::require(start.phi.rows() == corpus.words(), "phi must be words x topics with ", corpus.words(),
                    " rows, got ", start.phi.rows(), " x ", topics);
    detail::require_trainable(corpus, options);
    detail::require_training_memory<Scalar>(detail::held_documents(corpus), corpus.words(), topics, options.execution);
    detail::require(start.theta.size() == 0 || (start.theta.rows() == documents && start.theta.cols() == topics),
                    "theta must be documents x topics, ", documents, " x ", topics, ", got ", start.theta.rows(), " x ",
                    start.theta.cols());
    detail::Request request{.em = options, .has_transactions = detail::has_transactions(corpus.census())};
    if (options.leave_one_out) {
      const detail::Scale scale = detail::scale_of(corpus, options.modality_weights);
      request.defaults = detail::em_defaults::priors(scale, topics, true);
      detail::scale_to(scale, topics, request);
    }
    return request;
  }

  void set_policies(detail::Policies<Scalar> policies) {
    policies.check(detail::shape_of(corpus_, trainer_.state.topics()), request_.em);
    detail::check_order(request_, policies, corpus_, trainer_.state.topics());
    plan_ = detail::Planner(request_, policies, corpus_.vocabulary()).plan();
    policies_ = std::move(policies);
  }

  [[nodiscard]] detail::Planner<Scalar> planner() const { return {request_, policies_, corpus_.vocabulary()}; }
  [[nodiscard]] const detail::Phase<Scalar>& main_phase() const { return detail::at(plan_.phases, plan_.main_index); }

  PassReport make_pass(detail::Phase<Scalar> phase) {
    const PassReport report = trainer_.pass(phase, corpus_);
    status_.is_pruned = phase.pruning.has_value();
    status_.is_finished = phase.least_priors.phi.size() == 0;
    last_phase_ = std::move(phase);
    return report;
  }

  [[nodiscard]] detail::PaddedMatrix<Scalar> padded_theta() const {
    const Index documents = corpus_.own_documents().size();
    detail::require_memory(request_.em.execution,
                           detail::PaddedMatrix<Scalar>::bytes(documents, trainer_.state.topics()), "Theta for ",
                           documents, " documents");
    return trainer_.state.documents->theta();  // NOLINT(*-optional-access): the constructor keeps them
  }

  detail::Request request_;
  detail::Collection<Scalar> corpus_;
  detail::Trainer<Scalar> trainer_;
  detail::Policies<Scalar> policies_;
  detail::Plan<Scalar> plan_;
  /// The one that gave the present Phi.
  detail::Phase<Scalar> last_phase_;
  Status status_;
};

/// A trainer works in double if its starting Phi does, and otherwise in float.
template <TrainingDocuments Input, class Derived, class... Functors>
Artm(Input&&, const Eigen::MatrixBase<Derived>&, const ArtmOptions& = {}, Functors...)
    -> Artm<detail::ScalarOf<Derived>>;

}  // namespace kedge
