#pragma once

#include <optional>
#include <utility>

#include "kedge/artm/engine/outcome.hpp"
#include "kedge/artm/engine/stopping.hpp"
#include "kedge/fit/checkpoint_file.hpp"
#include "kedge/fit/extras.hpp"

namespace kedge::detail {

/// Takes a trainer through a whole plan, for `fit` or `update`: it tells the observer, and keeps the checkpoint.
template <Real Scalar>
class Course {
 public:
  /// `identity` tells this call from others on the same documents.
  Course(const Collection<Scalar>& corpus, const FitOptions& options, const FitExtras<Scalar>& extras,
         FunctionRef<FitIdentity()> identity)
      : ranks_(corpus.ranks()), extras_(extras), every_(options.checkpoint.every) {
    if (!options.checkpoint.path.empty()) {
      checkpoint_.emplace(options.checkpoint.path, identity(), ranks_);
    }
  }

  /// `start` is what a checkpoint holds before the trainer's state. Returns whether there was one to load it from.
  bool resume(CheckpointFile::State start) {
    start_ = std::move(start);
    if (checkpoint_ && checkpoint_->can_resume()) {
      checkpoint_->load(start_);
      return true;
    }
    return false;
  }

  /// `corpus` is weighted, and `origin` has counted it.
  Model<Scalar> run(Trainer<Scalar> trainer, const Plan<Scalar>& plan, const Collection<Scalar>& corpus,
                    const ArtmOptions& options, Origin origin) {
    const CheckpointFile::State state = [&](Archive& archive) {
      start_(archive);
      trainer.state.transfer(archive);
    };
    if (checkpoint_ && checkpoint_->can_resume()) {
      checkpoint_->load(state);
    }
    const Phase<Scalar>* last = &at(plan.phases, plan.main_index);
    Control control = Continue;
    // The passes that follow a `Stop` are neither observed nor saved, so a checkpoint goes on as if there had been
    // none.
    while (const auto* phase = control == StopNow ? nullptr : next_phase(plan.phases, trainer.state, control == Stop)) {
      if (control == Continue && phase->pruning && phase != last) {
        extras_.on_stage(Stage::pruning);
      }
      if (control == Continue && checkpoint_) {
        checkpoint_->save(trainer.state.passes(), every_, state);
      }
      const PassReport report = trainer.pass(*phase, corpus);
      control = control == Continue ? observe(report, *phase) : control;
      last = phase;
    }
    origin.report.stop_reason = trainer.state.cursor.has_settled ? StopReason::converged : StopReason::pass_limit;
    origin.report.stop_reason = control == Continue ? origin.report.stop_reason : StopReason::observer;

    trainer.release_scratch();
    ModelParts<Scalar> parts = outcome_of(trainer, plan, *last, options, std::move(origin));
    trainer.state.counts = {};
    trainer.state.phi = {};
    if (auto& parents = trainer.state.parents) {
      parents->documents.follow(options.execution, PaddedMatrix<Scalar>(parts.phi), parents->closing_steps,
                                parents->sparsing);
      parts.lineage = {parents->model, parents->documents.psi()};
    }
    return Model<Scalar>(std::move(parts));
  }

 private:
  /// All ranks follow the most urgent of their observers. Pruning is the last phase, so a stop there leaves nothing to
  /// do.
  [[nodiscard]] Control observe(const PassReport& report, const Phase<Scalar>& phase) const {
    const auto control =
        static_cast<Control>(std::ranges::max(ranks_.gather(static_cast<Index>(extras_.on_pass(report)))));
    return control == Stop && phase.pruning ? StopNow : control;
  }

  Ranks ranks_;
  const FitExtras<Scalar>& extras_;
  int every_;
  std::optional<CheckpointFile> checkpoint_;
  CheckpointFile::State start_ = [](Archive&) {};
};

}  // namespace kedge::detail
