#pragma once

// What leave-out EM does to one document.

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "kedge/artm/rules/document_weights.hpp"
#include "kedge/artm/rules/list_kernel.hpp"
#include "kedge/artm/rules/moving_phi.hpp"
#include "kedge/artm/rules/spread_kernels.hpp"

namespace kedge::detail {

struct LeaveOutSettings {
  /// For each modality, the most of a non-zero's count that is left out of its document.
  std::vector<double> tokens{};
  /// How many times its count is left out of Phi. Below 0, it is put in. Shares that were not kept only estimate
  /// what it has put there.
  double word_share = 0;
  /// Updates of each document. One that has no shares yet gets at least two, and nearly half of them are plain EM.
  int steps = 1;
  /// Shares move so many times as far as a step says. Where Phi is held, that falls to 1 by a document's last step.
  double overshoot = 1;
  /// Above 0, a step offers places to only about so many topics, and the next step to others.
  Index shortlist = 0;
  /// The counts are for good. So Phi is held, and a topic that sparsing takes from a document gets none of its tokens.
  bool is_last = false;
};

/// The threads of a sweep share one.
template <Real Scalar>
class DocumentSteps {
 public:
  /// Phi is held if `moving` is null.
  DocumentSteps(const Sweep<Scalar>& sweep, const LeaveOutSettings& settings, const MovingPhi<Scalar>* moving)
      : sweep_(sweep),
        settings_(settings),
        moving_(moving),
        kernels_(sweep.execution.kernels),
        modality_of_(modality_ids_of(sweep.state.vocabulary)),
        code_(sweep.state.topics()),
        alpha_(sweep.least_theta),
        cost_(safe_inverse<Scalar>(sweep.state.sizes)),
        ones_(PaddedMatrix<Scalar>::constant(1, alpha_.cols(), 1)),
        // Shares that are yet to be made are not in Phi.
        word_share_(sweep.shares != nullptr && !sweep.has_shares ? 0 : settings.word_share),
        plain_steps_(sweep.has_shares ? 0 : std::max(1, (settings.steps - 1) / 2)),
        last_step_(std::max<Index>(settings.steps, plain_steps_ + 1)) {
    for (Index m = 0; m < sweep.least_phi.rows(); ++m) {
      betas_.push_back(static_cast<Scalar>(sweep.least_phi.row(m).maxCoeff()));
    }
    betas_.resize(to_size(modality_of_.count));
  }

  /// The steps are numbered from 1.
  [[nodiscard]] Range all() const { return {1, last_step_ + 1}; }

  /// Whether a document has a share for every topic while it is worked on. A list that is kept is quicker to update.
  [[nodiscard]] bool spreads() const {
    return !code_.is_listed() || (!sweep_.has_shares && code_.width() <= most_spread_topics);
  }

  [[nodiscard]] DocumentWeights<Scalar> make_weights() const { return {sweep_, alpha_, settings_.is_last}; }

  /// Makes these steps for the document in a row of the task's block.
  void update(const DocumentTask<Scalar>& task, Index row, Range steps, DocumentWeights<Scalar>& weights,
              const SharedRun<Scalar>& run) const {
    const Index id = sweep_.id_of(task.block, row);
    const bool has_row = task.next.size() > 0;
    weights.begin(id);
    const auto kept = [&] { return steps.begin == 1 ? task.last.row(row).data() : task.next.row(row).data(); };
    begin(has_row ? kept() : nullptr, weights, run);

    Scalar sum = 0;
    for (Index step = steps.begin; step < steps.end; ++step) {
      sum = weights.sum();
      if (step <= plain_steps_) {
        Scalar* n_td = weights.zeroed_counts();
        add_rows_by_ratio(kernels_, run.words, run.counts, weights.h(), run.ordinary, run.left_out, n_td);
        multiply_entries(kernels_, n_td, weights.h(), run.words.width, n_td);
        weights.weigh_counts(static_cast<int>(step));
        continue;
      }
      step_document(run, id, step, weights);
      const bool ends = step + 1 == steps.end;
      const bool is_read = weights.has_terms() || (ends && (has_row || sweep_.noted_counts != nullptr));
      if (spreads() && (ends || is_read)) {
        dispatch_narrow<PackKernel, Scalar>(kernels_, code_, &run);
      }
      if (is_read) {
        recount(run, weights);
      }
      if (is_read || makes_shares(step)) {
        weights.weigh_counts(static_cast<int>(step));
      }
    }
    for (Scalar& probability : std::span(run.ordinary, to_size(run.words.count))) {
      probability *= 1 / sum;
    }
    sweep_.note_counts(row, weights.counts());
    if (has_row) {
      std::copy_n(weights.kept(), task.next.cols(), task.next.row(row).data());
    }
  }

 private:
  void recount(const SharedRun<Scalar>& run, DocumentWeights<Scalar>& weights) const {
    add_shares(kernels_, code_, run.packed, {}, {run.counts, to_size(run.words.count)}, weights.zeroed_counts());
  }

  /// Makes h and the shares ready. `kept` is the document's row, or null.
  void begin(const Scalar* kept, DocumentWeights<Scalar>& weights, const SharedRun<Scalar>& run) const {
    if (!sweep_.has_shares) {
      weights.weigh(kept != nullptr ? kept : weights.zeroed_counts());
      if (spreads()) {
        std::fill_n(run.spread, run.words.count * code_.width(), 0);
      } else {
        std::fill_n(run.packed, run.words.count * code_.units(), ShareUnit{});
      }
      return;
    }
    if (spreads()) {
      dispatch_narrow<SpreadKernel, Scalar>(kernels_, code_, &run, weights.zeroed_counts());
    } else {
      recount(run, weights);
    }
    weights.weigh(kept != nullptr && weights.has_terms() ? kept : weights.counts());
    if (settings_.is_last && weights.has_terms()) {
      // A row that was kept does not say which of its zeros are from sparsing.
      weights.weigh_counts(1);
    }
  }

  /// Whether this step gives a document its first shares, by an h that they are not yet part of.
  [[nodiscard]] bool makes_shares(Index step) const { return !sweep_.has_shares && step == plain_steps_ + 1; }

  [[nodiscard]] double overshoot_of(Index step) const {
    if (moving_ != nullptr) {
      return settings_.overshoot;
    }
    const Index first = sweep_.has_shares ? 1 : plain_steps_ + 2;
    return step < first || step == last_step_
               ? 1
               : std::lerp(settings_.overshoot, 1.0,
                           static_cast<double>(step - first) / static_cast<double>(last_step_ - first));
  }

  /// One step of the kernel, for each run of non-zeros in one modality.
  void step_document(const SharedRun<Scalar>& all, Index id, Index number, DocumentWeights<Scalar>& weights) const {
    const bool is_first = makes_shares(number);
    const bool is_final = moving_ == nullptr && number == last_step_;
    const Index groups = code_.groups();
    const bool bars_topics = is_final && settings_.is_last && weights.has_terms();
    // A non-zero whose topics are all barred must find another at once.
    const Index windows = is_first || bars_topics || settings_.shortlist == 0
                              ? 1
                              : std::clamp(alpha_.cols() / settings_.shortlist, Index{1}, groups);
    // The documents of a turn have one window, which then stays in the cache.
    const Index window = (id % MovingPhi<Scalar>::turns + sweep_.state.passes() * settings_.steps + number) % windows;
    if (bars_topics) {
      weights.bar_sparsed();
    }
    if (moving_ != nullptr) {
      weights.begin_moves();
    }
    ShareStep<Scalar> step{
        .code = code_,
        .window = {window * groups / windows * share_sets, (window + 1) * groups / windows * share_sets},
        .windows = static_cast<Scalar>(windows),
        .word_share = static_cast<Scalar>(is_first ? 0 : word_share_),
        .alpha = weights.least_alpha(),
        .pull = static_cast<Scalar>(1 - 1 / overshoot_of(number)),
        .together = is_first ? most_together : std::clamp<Index>(all.words.count / 4, 1, most_together),
        .h = weights.h(),
        .moved = is_first ? weights.zeroed_counts() : weights.h()};
    for (Range run; run.end < all.words.count;) {
      const Index modality = modality_of_[all.words.ids[run.end]];
      run = {run.end, modality_of_.count == 1 ? all.words.count : run.end + 1};
      while (run.end < all.words.count && modality_of_[all.words.ids[run.end]] == modality) {
        ++run.end;
      }
      step.cost = (moving_ != nullptr ? moving_->cost() : cost_).data(modality);
      step.scale = moving_ != nullptr ? step.cost : ones_.data();
      step.beta = at(betas_, modality);
      step.token = static_cast<Scalar>(at(settings_.tokens, modality));
      const SharedRun<Scalar> part = all.part(run.begin, run.end, code_);
      if (spreads()) {
        dispatch_narrow<SpreadStepKernel, Scalar>(kernels_, &std::as_const(step), &part);
      } else {
        dispatch_narrow<ListStepKernel, Scalar>(kernels_, &std::as_const(step), &part);
      }
    }
    if (moving_ != nullptr) {
      weights.end_moves();
    }
  }

  const Sweep<Scalar>& sweep_;
  const LeaveOutSettings& settings_;
  const MovingPhi<Scalar>* moving_;
  Kernels kernels_;
  ModalityIds modality_of_;
  ShareCode code_;
  PaddedMatrix<Scalar> alpha_;
  PaddedMatrix<Scalar> cost_;
  PaddedMatrix<Scalar> ones_;
  std::vector<Scalar> betas_;
  double word_share_;
  Index plain_steps_;
  Index last_step_;
};

}  // namespace kedge::detail
