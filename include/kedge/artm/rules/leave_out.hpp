#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "kedge/artm/rules/document_weights.hpp"
#include "kedge/artm/rules/moving_phi.hpp"

namespace kedge::detail {

struct LeaveOutSettings {
  /// For each modality, the most of a non-zero's count that is left out of its document.
  std::vector<double> tokens{};
  /// How many times its count is left out of Phi. Below 0, it is put in. Shares that were not kept only estimate
  /// what it has put there.
  double word_share = 0;
  /// Updates of each document. One that has no shares yet gets at least two, and nearly half of them are plain EM.
  int steps = 1;
  /// Shares move so many times as far as a step says, unless they are about to be counted for good.
  double overshoot = 1;
  /// Above 0, a step offers places to only about so many topics, and the next step to others.
  Index shortlist = 0;
  /// A topic that sparsing takes from a document gets none of its tokens.
  bool keeps_zeros = false;
};

/// Plain EM lets each token vote for the topics that it has itself raised, and so overfits within ten passes. This rule
/// leaves a token out of the counts that decide its topic, as a Gibbs sampler does, but keeps expectations in place of
/// samples. It knows what to leave out, since it keeps each non-zero's shares: from pass to pass if documents are kept,
/// and otherwise while it works on the document. The kernel has the formula.
template <Real Scalar>
class LeaveOutRule final : public Rule<Scalar> {
 public:
  using Settings = LeaveOutSettings;

  static constexpr RuleTraits traits{.rows = DocumentRows::counts, .leaves_out = true, .keeps_shares = true};

  LeaveOutRule(const Sweep<Scalar>& sweep, const Settings& settings)
      : sweep_(sweep),
        settings_(settings),
        kernels_(sweep.execution.kernels),
        modality_of_(modality_ids_of(sweep.state.vocabulary)),
        code_(sweep.state.topics()),
        alpha_(sweep.least_theta),
        cost_(safe_inverse<Scalar>(sweep.state.sizes)),
        store_(sweep.shares != nullptr ? *sweep.shares : own_store_.emplace(sweep.batch, code_)),
        // Shares that are yet to be made are not in Phi.
        word_share_(sweep.shares != nullptr && !sweep.has_shares ? 0 : settings.word_share),
        plain_steps_(sweep.has_shares ? 0 : std::max(1, (settings.steps - 1) / 2)),
        steps_{1, std::max<Index>(settings.steps, plain_steps_ + 1) + 1} {
    if (sweep.has_shares && word_share_ > 0) {
      moving_.emplace(sweep, cost_, settings.steps);
    }
    for (Index m = 0; m < sweep.least_phi.rows(); ++m) {
      betas_.push_back(static_cast<Scalar>(sweep.least_phi.row(m).maxCoeff()));
    }
    betas_.resize(to_size(modality_of_.count));
  }

  SweepTotals update_block(const Execution& execution, const DocumentTask<Scalar>& all, SweepTotals totals) override {
    nonzeros_ = {nonzeros_.end, nonzeros_.end + all.block.counts().nonzeros()};
    shares_ = store_.place(nonzeros_);
    if (sweep_.has_shares) {
      store_.read(nonzeros_);
    }
    if (!moving_) {
      totals = take_turn(execution, all, 0, 1, totals);
    }
    // Phi must have a non-zero's last shares before they are left out of it, so each step is a round of turns.
    for (int step = 1; moving_ && step <= settings_.steps; ++step) {
      steps_ = {step, step + 1};
      SweepTotals round;
      for (Index turn = 0; turn < MovingPhi<Scalar>::turns; ++turn) {
        round = take_turn(execution, all, turn, MovingPhi<Scalar>::turns, round);
        moving_->end_turn(all.block, std::exchange(round.gained, {}));
      }
      totals += step == settings_.steps ? round : SweepTotals();
    }
    if (sweep_.shares != nullptr) {
      store_.keep(nonzeros_);
    }
    return totals;
  }

  /// The task's rows count among those of the turn.
  SweepTotals update_documents(const DocumentTask<Scalar>& task) override {
    DocumentWeights<Scalar> weights(sweep_, alpha_, settings_.keeps_zeros);
    std::vector<Scalar> counts;
    for (const Index row : slice(std::span(rows_), task.rows)) {
      const std::span<const Scalar> own = task.block.counts().document(row).counts;
      counts.insert(counts.end(), own.begin(), own.end());
    }
    std::vector<Scalar> ordinary(counts.size());
    std::vector<Scalar> left_out(counts.size());
    SweepTotals totals;
    for (Index i = task.rows.begin, first = 0; i < task.rows.end; ++i) {
      const Index row = at(rows_, i);
      const Document<Scalar> document = task.block.counts().document(row);
      const Index offset = task.block.counts().offset(row);
      if (i + 1 < task.rows.end) {
        fetch(task.block.counts(), at(rows_, i + 1));
      }
      update_document(task, row, weights,
                      {{phi(), document.words},
                       document.counts.data(),
                       shares_.data() + offset * code_.units(),
                       ordinary.data() + first,
                       left_out.data() + first,
                       moving_ ? moving_->moves_of(i) : Moves<Scalar>()});
      totals.emptied_documents += weights.is_emptied() && document.size() > 0 ? 1 : 0;
      first += document.size();
    }
    totals.gained = moving_ ? weights.gained() : Row<double>();
    totals.likelihood = likelihood_of(kernels_, std::span<const Scalar>(counts), ordinary.data());
    totals.watched = likelihood_of(kernels_, std::span<const Scalar>(counts), left_out.data()).log;
    return totals;
  }

  void count_words(const Block<Scalar>& block, WordSums<Scalar>& sums) override {
    sums.add_by(block, {}, [&](Range /*postings*/) {
      return [&](WordId /*word*/, const PickedRows<Scalar>& run, Index first, Scalar* sum) {
        add_shares(kernels_, code_, shares_.data(), block.posting_positions().subspan(to_size(first)),
                   slice(block.posting_counts(), {first, first + run.count}), sum);
      };
    });
  }

  void finish(WordCounts<Scalar>& counts) override { counts.sum_topics(sweep_.execution); }

  void after_blocks() override {
    if (moving_) {
      moving_->finish();
    }
  }

 private:
  /// Updates the documents whose numbers leave `turn` when divided by `turns`.
  SweepTotals take_turn(const Execution& execution, const DocumentTask<Scalar>& all, Index turn, Index turns,
                        const SweepTotals& totals) {
    constexpr Index task_work = 2048;
    rows_.clear();
    std::vector<Index> work{0};
    for (Index row = 0; row < all.rows.end; ++row) {
      if (sweep_.id_of(all.block, row) % turns == turn) {
        rows_.push_back(row);
        work.push_back(work.back() + all.block.counts().document(row).size() + 1);
      }
    }
    if (moving_) {
      moving_->begin_turn(all.block, rows_);
    }
    return parallel_sum(execution,
                        split_by_work({0, std::ssize(rows_)}, task_work, [&](Index i) { return at(work, i); }), totals,
                        [&](Range part) { return update_documents({all.block, part, all.last, all.next}); });
  }

  [[nodiscard]] const PaddedMatrix<Scalar>& phi() const { return moving_ ? moving_->phi() : sweep_.state.phi; }

  /// Starts to fetch what the kernels will first want of a document.
  void fetch(const Counts<Scalar>& counts, Index row) const {
    using Plain = Simd<Scalar, 1>;
    constexpr Index units_a_line = line_bytes / sizeof(ShareUnit);
    const PickedRows<Scalar> words(phi(), counts.document(row).words);
    for (Index unit = 0; unit < std::min<Index>(words.count, 64) * code_.units(); unit += units_a_line) {
      Plain::prefetch(&at(shares_, counts.offset(row) * code_.units() + unit));
    }
    for (Index i = 0; i < 2 * most_together && words.width <= longest_fetched_row<Scalar>; ++i) {
      words.template fetch<Plain>(i);
    }
  }

  void update_document(const DocumentTask<Scalar>& task, Index row, DocumentWeights<Scalar>& weights,
                       const SharedRun<Scalar>& run) const {
    const Index id = sweep_.id_of(task.block, row);
    const std::span counts(run.counts, to_size(run.words.count));
    const auto recount = [&] { add_shares(kernels_, code_, run.shares, {}, counts, weights.zeroed_counts()); };
    const bool has_row = task.next.size() > 0;
    weights.begin(id);
    if (has_row && (!sweep_.has_shares || weights.has_terms())) {
      weights.weigh(steps_.begin == 1 ? task.last.row(row).data() : task.next.row(row).data());
    } else if (sweep_.has_shares) {
      recount();
      weights.weigh(weights.counts());
    } else {
      weights.weigh(weights.zeroed_counts());
    }
    if (!sweep_.has_shares) {
      std::fill_n(run.shares, run.words.count * code_.units(), ShareUnit{});
    } else if (settings_.keeps_zeros && weights.has_terms()) {
      // A row that was kept does not say which of its zeros are from sparsing.
      recount();
      weights.weigh_counts(1);
    }

    Scalar sum = 0;
    for (Index step = steps_.begin; step < steps_.end; ++step) {
      sum = weights.sum();
      if (step <= plain_steps_) {
        Scalar* n_td = weights.zeroed_counts();
        add_rows_by_ratio(kernels_, run.words, run.counts, weights.h(), run.ordinary, run.left_out, n_td);
        multiply_entries(kernels_, n_td, weights.h(), run.words.width, n_td);
        weights.weigh_counts(static_cast<int>(step));
        continue;
      }
      step_document(run, id, step, weights);
      const bool is_read = step + 1 == steps_.end ? has_row || sweep_.noted_counts != nullptr : makes_shares(step);
      if (is_read || weights.has_terms()) {
        recount();
        weights.weigh_counts(static_cast<int>(step));
      }
    }
    for (Scalar& probability : std::span(run.ordinary, counts.size())) {
      probability *= 1 / sum;
    }
    sweep_.note_counts(row, weights.counts());
    if (has_row) {
      std::copy_n(weights.kept(), task.next.cols(), task.next.row(row).data());
    }
  }

  /// Whether this step gives a document its first shares, by an h that they are not yet part of.
  [[nodiscard]] bool makes_shares(Index step) const { return plain_steps_ > 0 && step == plain_steps_ + 1; }

  /// One step of the kernel, for each run of non-zeros in one modality.
  void step_document(const SharedRun<Scalar>& all, Index id, Index number, DocumentWeights<Scalar>& weights) const {
    const bool is_first = makes_shares(number);
    const bool is_final = !moving_ && number + 1 == steps_.end;
    const Index groups = code_.groups();
    const bool bars_topics = is_final && settings_.keeps_zeros && weights.has_terms();
    // A non-zero whose topics are all barred must find another at once.
    const Index windows = is_first || bars_topics || settings_.shortlist == 0
                              ? 1
                              : std::clamp(alpha_.cols() / settings_.shortlist, Index{1}, groups);
    // The documents of a turn have one window, which then stays in the cache.
    const Index window = (id % MovingPhi<Scalar>::turns + sweep_.state.passes() * settings_.steps + number) % windows;
    if (bars_topics) {
      weights.bar_sparsed();
    }
    if (moving_) {
      weights.begin_moves(moving_->scales());
    }
    ShareStep<Scalar> step{
        .code = code_,
        .window = {window * groups / windows * share_sets, (window + 1) * groups / windows * share_sets},
        .windows = static_cast<Scalar>(windows),
        .word_share = static_cast<Scalar>(is_first ? 0 : word_share_),
        .alpha = weights.least_alpha(),
        .overshoot = static_cast<Scalar>(is_first || is_final ? 1 : settings_.overshoot),
        .together = is_first ? most_together : std::clamp<Index>(all.words.count / 4, 1, most_together),
        .h = weights.h(),
        .holds_h = is_first};
    for (Range run; run.end < all.words.count;) {
      const Index modality = modality_of_[all.words.ids[run.end]];
      run = {run.end, modality_of_.count == 1 ? all.words.count : run.end + 1};
      while (run.end < all.words.count && modality_of_[all.words.ids[run.end]] == modality) {
        ++run.end;
      }
      step.cost = cost_.data(modality);
      step.beta = at(betas_, modality);
      step.token = static_cast<Scalar>(at(settings_.tokens, modality));
      step_shares(kernels_, step, all.part(run.begin, run.end, code_));
    }
    if (moving_) {
      weights.end_moves();
    }
  }

  const Sweep<Scalar>& sweep_;
  const Settings& settings_;
  Kernels kernels_;
  ModalityIds modality_of_;
  ShareCode code_;
  PaddedMatrix<Scalar> alpha_;
  PaddedMatrix<Scalar> cost_;
  std::vector<Scalar> betas_;
  std::optional<ShareStore> own_store_;
  ShareStore& store_;
  double word_share_;
  Index plain_steps_;
  /// The numbers of the steps that a turn makes.
  Range steps_;
  std::optional<MovingPhi<Scalar>> moving_;
  /// For one block.
  Range nonzeros_;
  std::span<ShareUnit> shares_;
  /// For one turn.
  std::vector<Index> rows_;
};

}  // namespace kedge::detail
