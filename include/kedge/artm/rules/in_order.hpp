#pragma once

#include <algorithm>
#include <vector>

#include "kedge/artm/engine/rule.hpp"
#include "kedge/inference/token_em.hpp"

namespace kedge::detail {

/// Plain EM position by position, for transactions and for functors on p(t | d, w). That has no matrix form, and a
/// whole block's would not fit in memory, so the second step works it out again for a few documents at a time.
template <Real Scalar>
class InOrderRule final : public Rule<Scalar> {
 public:
  struct Settings {
    TokenFunctors<Scalar> functors{};
    TransactionWeights weights{};
    /// As in `ArtmOptions`.
    int inner_steps = 1;
    bool reset_theta = false;
    bool recount = false;
    double flush_below = 0;
  };

  static constexpr RuleTraits traits{};

  InOrderRule(const Sweep<Scalar>& sweep, const Settings& settings)
      : sweep_(sweep),
        settings_(settings),
        counted_step_(settings.inner_steps + (settings.recount ? 1 : 0)),
        counted_theta_(sweep.batch.most_documents(), sweep.state.topics()),
        totals_(sweep.state.phi.rows(), sweep.state.topics()) {}

  SweepTotals update_documents(const DocumentTask<Scalar>& task) override {
    const TokenOrder& order = task.block.counts().order();
    const TokenWeights weights(order, settings_.weights);
    DocumentEm<Scalar> em(sweep_.execution.kernels, sweep_.state.phi, sweep_.terms);
    TokenEm<Scalar> tokens = token_em();
    const auto topics = to_size(counted_theta_.cols());
    SweepTotals totals;
    for (Index row = task.rows.begin; row < task.rows.end; ++row) {
      const Index id = sweep_.id_of(task.block, row);
      em.start({}, id, 0, sweep_.prior_factors(id));
      tokens.start(order, row, id, weights);
      Scalar* theta = em.theta().data();
      if (task.is_kept() && !settings_.reset_theta) {
        std::copy_n(task.last.row(row).data(), topics, theta);
      }
      bool is_emptied = false;
      for (int step = 1; step <= counted_step_; ++step) {
        std::copy_n(theta, topics, counted_theta_.data(row));
        tokens.expect(theta, step, step == counted_step_ ? &totals.likelihood : nullptr);
        tokens.count(em.counts_to_fill());
        if (step <= settings_.inner_steps) {
          is_emptied = em.maximise() == 0 && !tokens.tokens().empty();
          flush_below(settings_.flush_below, std::span(theta, topics));
        }
      }
      sweep_.note_counts(row, em.counts().data());
      totals.emptied_documents += is_emptied ? 1 : 0;
      if (task.is_kept()) {
        std::copy_n(theta, topics, task.next.row(row).data());
      }
    }
    return totals;
  }

  void count_words(const Block<Scalar>& block, WordSums<Scalar>& /*sums*/) override {
    constexpr Index held_positions = 16384;
    const TokenOrder& order = block.counts().order();
    for (const Range rows : by_positions(order, {0, order.documents()}, held_positions)) {
      share_out(block, rows);
      add_shares(order, rows);
    }
  }

  void finish(WordCounts<Scalar>& counts) override {
    for (Index w = 0; w < totals_.rows(); ++w) {
      for (Index t = 0; t < totals_.cols(); ++t) {
        counts.by_word(w, t) = static_cast<Scalar>(totals_(w, t));
      }
    }
    sweep_.batch.ranks().sum(counts.by_word);
    counts.sum_topics(sweep_.execution);
  }

 private:
  [[nodiscard]] TokenEm<Scalar> token_em() const {
    return {sweep_.execution.kernels, sweep_.state.phi, settings_.functors, sweep_.terms.pass};
  }

  static Ranges by_positions(const TokenOrder& order, Range rows, Index positions) {
    return split_by_work(rows, positions, [&](Index row) { return order.offset(row); });
  }

  /// Leaves each position's weighted p(t | d, x) in `shares_`.
  void share_out(const Block<Scalar>& block, Range all_rows) {
    const TokenOrder& order = block.counts().order();
    const TokenWeights weights(order, settings_.weights);
    const Index first = order.offset(all_rows.begin);
    if (const Index positions = order.offset(all_rows.end) - first; positions > shares_.rows()) {
      shares_ = {positions, totals_.cols()};
    }
    parallel_for(sweep_.execution, by_positions(order, all_rows, 512), [&](Range rows) {
      TokenEm<Scalar> tokens = token_em();
      shares_.set_zero({order.offset(rows.begin) - first, order.offset(rows.end) - first});
      for (Index row = rows.begin; row < rows.end; ++row) {
        tokens.start(order, row, sweep_.id_of(block, row), weights);
        tokens.expect(counted_theta_.data(row), counted_step_);
        for (Index i = 0; const auto& token : tokens.tokens()) {
          add_multiple(sweep_.execution.kernels, token.weight, tokens.topics().data(i++), shares_.stride(),
                       shares_.data(order.offset(row) - first + token.position));
        }
      }
    });
  }

  /// Each task takes its own words, in the order of the text, so their number does not change the bits.
  void add_shares(const TokenOrder& order, Range rows) {
    const Index tasks = sweep_.execution.threads > 0 ? sweep_.execution.threads : default_threads();
    parallel_for(sweep_.execution, tasks, [&](Index task) {
      const Scalar* shares = shares_.data();
      for (Index row = rows.begin; row < rows.end; ++row) {
        for (Index position = 0; position < order.size(row); ++position, shares += shares_.stride()) {
          for (const WordId word : order.at(row, position).words) {
            if (word >= 0 && word % tasks == task) {
              std::transform(shares, shares + totals_.cols(), totals_.data(word), totals_.data(word),
                             [](Scalar share, double total) { return total + static_cast<double>(share); });
            }
          }
        }
      }
    });
  }

  const Sweep<Scalar>& sweep_;
  const Settings& settings_;
  /// The E-step that n_wt comes from, and for one block the Theta that it takes.
  int counted_step_;
  PaddedMatrix<Scalar> counted_theta_;
  PaddedMatrix<Scalar> shares_;
  PaddedMatrix<double> totals_;
};

}  // namespace kedge::detail
