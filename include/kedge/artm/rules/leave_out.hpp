#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "kedge/artm/rules/document_steps.hpp"

namespace kedge::detail {

/// Plain EM lets each token vote for the topics that it has itself raised, and so overfits within ten passes. This rule
/// leaves a token out of the counts that decide its topic, as a Gibbs sampler does, but keeps expectations in place of
/// samples. It knows what to leave out, since it keeps each non-zero's shares: from pass to pass if documents are kept,
/// and otherwise while it works on the document. share_step.hpp has the formula.
template <Real Scalar>
class LeaveOutRule final : public Rule<Scalar> {
 public:
  using Settings = LeaveOutSettings;

  static constexpr RuleTraits traits{.rows = DocumentRows::counts, .leaves_out = true, .keeps_shares = true};

  LeaveOutRule(const Sweep<Scalar>& sweep, const Settings& settings)
      : sweep_(sweep),
        settings_(settings),
        kernels_(sweep.execution.kernels),
        code_(sweep.state.topics()),
        store_(sweep.shares != nullptr ? *sweep.shares : own_store_.emplace(sweep.batch, code_)),
        document_steps_(sweep, settings,
                        sweep.has_shares && settings.word_share > 0 && !settings.is_last
                            ? &moving_.emplace(sweep, settings.steps)
                            : nullptr),
        steps_(document_steps_.all()) {}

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
    DocumentWeights<Scalar> weights = document_steps_.make_weights();
    std::vector<Scalar> counts;
    Index longest = 0;
    for (const Index row : slice(std::span(rows_), task.rows)) {
      const std::span<const Scalar> own = task.block.counts().document(row).counts;
      counts.insert(counts.end(), own.begin(), own.end());
      longest = std::max(longest, std::ssize(own));
    }
    std::vector<Scalar> ordinary(counts.size());
    std::vector<Scalar> left_out(counts.size());
    std::vector<Scalar, LineAllocator<Scalar>> spread(to_size(document_steps_.spreads() ? longest * code_.width() : 0));
    SweepTotals totals;
    for (Index i = task.rows.begin, first = 0; i < task.rows.end; ++i) {
      const Index row = at(rows_, i);
      const Document<Scalar> document = task.block.counts().document(row);
      const Index offset = task.block.counts().offset(row);
      if (i + 1 < task.rows.end) {
        fetch(task.block.counts(), at(rows_, i + 1));
      }
      ShareUnit* shares = shares_.data() + offset * code_.units();
      if (moving_) {
        moving_->watch(at(starts_, i), document, shares);
      }
      document_steps_.update(task, row, steps_, weights,
                             {{phi(), document.words},
                              document.counts.data(),
                              shares,
                              spread.data(),
                              ordinary.data() + first,
                              left_out.data() + first});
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
    starts_.assign(1, 0);
    for (Index row = 0; row < all.rows.end; ++row) {
      if (sweep_.id_of(all.block, row) % turns == turn) {
        rows_.push_back(row);
        starts_.push_back(starts_.back() + all.block.counts().document(row).size());
      }
    }
    if (moving_) {
      moving_->begin_turn(starts_.back());
    }
    return parallel_sum(execution,
                        split_by_work({0, std::ssize(rows_)}, task_work, [&](Index i) { return at(starts_, i) + i; }),
                        totals, [&](Range part) { return update_documents({all.block, part, all.last, all.next}); });
  }

  [[nodiscard]] const PaddedMatrix<Scalar>& phi() const { return moving_ ? moving_->tokens() : sweep_.state.phi; }

  /// Starts to fetch what the kernels will first want of a document.
  void fetch(const Counts<Scalar>& counts, Index row) const {
    using Plain = Simd<Scalar, 1>;
    constexpr Index units_a_line = line_bytes / sizeof(ShareUnit);
    const PickedRows<Scalar> words(phi(), counts.document(row).words);
    for (Index unit = 0; unit < std::min<Index>(words.count, 64) * code_.units(); unit += units_a_line) {
      Plain::prefetch(&at(shares_, counts.offset(row) * code_.units() + unit));
    }
    for (Index i = 0; i < row_lead && words.width <= longest_fetched_row<Scalar>; ++i) {
      words.template fetch<Plain>(i);
    }
  }

  const Sweep<Scalar>& sweep_;
  const Settings& settings_;
  Kernels kernels_;
  ShareCode code_;
  std::optional<ShareStore> own_store_;
  ShareStore& store_;
  std::optional<MovingPhi<Scalar>> moving_;
  DocumentSteps<Scalar> document_steps_;
  /// The numbers of the steps that a turn makes.
  Range steps_;
  /// For one block.
  Range nonzeros_;
  std::span<ShareUnit> shares_;
  /// For one turn: its rows, and the non-zeros before each.
  std::vector<Index> rows_;
  std::vector<Index> starts_;
};

}  // namespace kedge::detail
