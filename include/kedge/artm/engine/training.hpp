#pragma once

// The only driver of the trainer. `fit`, `update`, `choose_topics`, `mpi::fit`, `Artm` and `OnlineArtm` differ in the
// start and the method that they give it, and in whether it follows its plan or they stop it.

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "kedge/artm/engine/starting_state.hpp"
#include "kedge/artm/engine/stopping.hpp"
#include "kedge/artm/engine/trained_model.hpp"
#include "kedge/artm/observer.hpp"

namespace kedge::detail {

template <Real Scalar>
class Training {
 public:
  Training(TrainState<Scalar> start, Origin start_origin, Method method, Policies<Scalar> policies,
           OnFailure on_failure)
      : origin(std::move(start_origin)), trainer_(std::move(start), method.em.execution, on_failure) {
    replan(std::move(method), std::move(policies));
    last_phase_ = plan_.main_phase();
    status_.unwatched_passes = unwatched_after(state().passes());
    if (method_.pace == Pace::update && method_.em.leave_one_out) {
      trainer_.refresh_phi(plan_.main_phase());
    }
  }

  [[nodiscard]] TrainState<Scalar>& state() { return trainer_.state; }
  [[nodiscard]] const TrainState<Scalar>& state() const { return trainer_.state; }
  [[nodiscard]] const Method& method() const { return method_; }
  [[nodiscard]] const Policies<Scalar>& policies() const { return policies_; }
  [[nodiscard]] Extensions<Scalar>& extensions() { return trainer_.extensions; }

  /// Later passes follow this method and these functors.
  void replan(Method method, Policies<Scalar> policies) {
    plan_ = plan_of(method, policies, state().vocabulary);
    method_ = std::move(method);
    policies_ = std::move(policies);
  }

  /// Whole passes need this first. An empty `theta` is a uniform one.
  void keep_documents(const Collection<Scalar>& corpus, const Matrix<Scalar>& theta = {}) {
    detail::keep_documents(method_.em.execution, corpus, theta, state(), plan_.phases.front().rule.traits.rows);
  }

  /// Says that the next passes are over documents that are not yet in the counts.
  void expect_new_documents() {
    known_after_ = state().passes();
    status_.unwatched_passes = unwatched_after(known_after_);
  }

  /// Follows the plan to its end. The passes that finish the model after a `Stop` are not announced, so a checkpoint
  /// goes on as if there had been no stop.
  void follow_plan(const Collection<Scalar>& corpus, FunctionRef<void(const Phase<Scalar>&)> before_pass,
                   OnPass on_pass) {
    Control control = Continue;
    while (const auto* phase = control == StopNow ? nullptr : next_phase(plan_.phases, state(), control == Stop)) {
      if (control == Stop) {
        step(*phase, corpus);
        continue;
      }
      before_pass(*phase);
      control = on_pass(step(*phase, corpus));
      // Pruning is the last phase, so a stop there leaves nothing to finish.
      control = control == Stop && phase->pruning ? StopNow : control;
    }
    const StopReason own_reason = state().cursor.has_settled ? StopReason::converged : StopReason::pass_limit;
    status_.stop_reason = control == Continue ? own_reason : StopReason::observer;
  }

  /// Makes up to `passes` passes, and stays in the main phase.
  StopReason run(const Collection<Scalar>& corpus, int passes, OnPass on_pass) {
    require_at_least("passes", passes, 0);
    for (int pass = 0; pass < passes; ++pass) {
      if (on_pass(step(plan_.phase_of(state().passes() + 1, known_after_), corpus)) != Continue) {
        return status_.stop_reason = StopReason::observer;
      }
      if (has_settled(plan_.main_phase(), state(), status_.unwatched_passes)) {
        return status_.stop_reason = StopReason::converged;
      }
    }
    return status_.stop_reason = StopReason::pass_limit;
  }

  /// Makes the passes that follow the main phase.
  void finish(const Collection<Scalar>& corpus) {
    for (const Phase<Scalar>& phase : std::span(plan_.phases).subspan(to_size(plan_.main_index + 1))) {
      for (int pass = 0; pass < phase.end.passes; ++pass) {
        step(phase, corpus);
      }
    }
  }

  StopReason prune(const Collection<Scalar>& corpus, const Pruning& pruning, OnPass on_pass) {
    const Phase<Scalar> phase = pruning_phase(pruning);
    for (int pass = 0; pass < pruning.passes; ++pass) {
      if (on_pass(step(phase, corpus)) != Continue) {
        return status_.stop_reason = StopReason::observer;
      }
    }
    return StopReason::pass_limit;
  }

  [[nodiscard]] Matrix<double> pruning_costs(const Collection<Scalar>& corpus, PruningCost cost) {
    return trainer_.pruning_costs(pruning_phase({.cost = cost}), corpus, cost);
  }

  [[nodiscard]] Matrix<Scalar> phi() const { return trainer_.finished_phi(last_phase_); }

  [[nodiscard]] ModelParts<Scalar> model() const& { return extended(own_model()); }

  /// Frees each matrix as soon as it can, which lowers the peak of memory.
  [[nodiscard]] ModelParts<Scalar> model() && {
    trainer_.release_scratch();
    ModelParts<Scalar> parts = own_model();
    state().counts = {};
    state().phi = {};
    return extended(std::move(parts));
  }

  /// Saves or restores all that the passes so far have changed.
  void transfer(Archive& archive) {
    state().transfer(archive);
    archive(status_.stop_reason, status_.is_without_least_prior, status_.is_pruned, status_.unwatched_passes);
    for (const auto& extension : trainer_.extensions) {
      extension->transfer(archive);
    }
    if (archive.is_loading()) {
      last_phase_ = status_.is_without_least_prior ? plan_.phases.back() : plan_.main_phase();
      last_phase_ = status_.is_pruned ? pruning_phase({.cost = PruningCost::count}) : last_phase_;
    }
  }

  Origin origin;

 private:
  struct Status {
    StopReason stop_reason = StopReason::not_run;
    /// What the last pass did to Phi.
    bool is_without_least_prior = false;
    bool is_pruned = false;
    int unwatched_passes = 0;
  };

  /// Passes before the main ones leave tokens out otherwise, so their perplexities do not compare.
  [[nodiscard]] int unwatched_after(int earlier_passes) const {
    const bool has_earlier_phases = method_.algorithm == Algorithm::leave_out && plan_.main_index > 0;
    return has_earlier_phases ? std::max(earlier_passes + 1, at(plan_.phases, plan_.main_index - 1).end.last_pass) : 0;
  }

  PassReport step(const Phase<Scalar>& phase, const Collection<Scalar>& corpus) {
    Phase<Scalar> made = phase;  // copied first, as nothing may fail after the pass
    const PassReport report = trainer_.pass(phase, corpus);
    status_.is_pruned = phase.pruning.has_value();
    status_.is_without_least_prior = phase.least_priors.phi.size() == 0;
    last_phase_ = std::move(made);
    return report;
  }

  [[nodiscard]] Phase<Scalar> pruning_phase(const Pruning& pruning) const {
    return Planner(method_, policies_, state().vocabulary).pruning(pruning);
  }

  [[nodiscard]] ModelParts<Scalar> own_model() const {
    Origin told = origin;
    told.report.stop_reason =
        status_.stop_reason == StopReason::not_run ? told.report.stop_reason : status_.stop_reason;
    return outcome_of(trainer_, method_, plan_, last_phase_, std::move(told));
  }

  [[nodiscard]] ModelParts<Scalar> extended(ModelParts<Scalar> parts) const {
    for (const auto& extension : trainer_.extensions) {
      extension->complete(method_.em.execution, parts);
    }
    return parts;
  }

  Trainer<Scalar> trainer_;
  Method method_;
  Policies<Scalar> policies_;
  Plan<Scalar> plan_;
  /// The phase that gave the present Phi.
  Phase<Scalar> last_phase_;
  Status status_;
  /// The passes that came before the present documents.
  int known_after_ = 0;
};

}  // namespace kedge::detail
