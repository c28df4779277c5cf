#pragma once

// One pass of EM, of whatever phase it is given. `Training` says which passes are made.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

#include "kedge/artm/engine/diagnosis.hpp"
#include "kedge/artm/engine/m_step.hpp"
#include "kedge/artm/engine/obd.hpp"
#include "kedge/artm/engine/prune_counts.hpp"
#include "kedge/artm/engine/sweep.hpp"

namespace kedge::detail {

/// What becomes of the state if a batch throws.
enum class OnFailure : std::uint8_t {
  /// It stays as it was before that batch, at the price of one more words x topics matrix.
  keep_state,
  discard_state
};

template <Real Scalar>
class Trainer {
 public:
  Trainer(TrainState<Scalar> start, const Execution& execution, OnFailure on_failure)
      : state(std::move(start)),
        execution_(execution),
        fresh_(state.phi.rows(), state.topics()),
        spare_(on_failure == OnFailure::keep_state ? state.phi.rows() : 0, state.topics()) {}

  /// One pass of EM. If the state keeps documents, `corpus` must be those.
  PassReport pass(const Phase<Scalar>& phase, const Collection<Scalar>& corpus) {
    require(phase.batches.is_whole() || (state.has_counts && !state.documents),
            "mini-batches need a state that has counts and keeps no documents");
    // So that nothing can fail after the last batch has been committed.
    state.history.reserve(state.history.size() + 1);
    state.watched.reserve(state.watched.size() + 1);
    PassReport report{.pass = state.passes() + 1, .fast = phase.is_fast};
    SweepTotals totals;
    for_each_batch<Scalar>(phase.batches, corpus, state, [&](const Collection<Scalar>& batch, auto ids) {
      std::optional<ThetaRecord<Scalar>> record = blank_record(phase, state);
      SweepResult found = expect(phase, batch, ids, record, report);
      totals += found.totals;
      if (!phase.batches.is_whole() && fresh_.by_topic.sum() <= 0) {
        return;
      }
      const double share = std::visit([&](const auto& blend) { return blend(execution_, state, fresh_); }, phase.blend);
      PhiOutcome outcome = maximise(phase, fresh_, next_phi());
      report.emptied_topics = std::max(report.emptied_topics, outcome.emptied_topics);
      if (record) {
        report.diagnostics = diagnose(phase, batch, state, {*record, found.totals, fresh_, next_phi(), outcome});
      }
      commit(phase, std::move(found.topic_tokens), std::move(outcome.sums), share);
    });
    learn_prior_shape(totals.prior_uses, phase.shape_memory);
    for (const auto& extension : extensions) {
      extension->after_pass(execution_, corpus.ranks(), phase.is_fast);
    }
    return append(report, totals);
  }

  /// Makes Phi anew from the counts, as an M-step of this phase would.
  void refresh_phi(const Phase<Scalar>& phase) {
    keep_sizes(phase, maximise(phase, state.counts, fresh_.by_word).sums);
    std::swap(state.phi, fresh_.by_word);
  }

  /// Phi after passes of this phase, without the least prior that steadied them.
  [[nodiscard]] Matrix<Scalar> finished_phi(const Phase<Scalar>& phase) const {
    if (state.history.empty() || !state.has_counts || phase.least_priors.phi.size() == 0) {
      return state.phi.unpadded();
    }
    PaddedMatrix<Scalar> phi(state.phi.rows(), state.topics());
    PhiStep(execution_, phase, state, state.counts, state.passes()).run({}, phi);
    return phi.unpadded();
  }

  /// What the next pass of this phase would take each entry of Phi to be worth.
  Matrix<double> pruning_costs(const Phase<Scalar>& phase, const Collection<Scalar>& corpus, PruningCost cost) {
    SweepResult found;
    return sweep_with_costs(phase, corpus, cost, nullptr, found);
  }

  /// No pass can follow.
  void release_scratch() {
    fresh_ = {};
    spare_ = {};
    state.documents.reset();
    state.old_counts = {};
    state.deal.reset();
  }

  TrainState<Scalar> state;
  Extensions<Scalar> extensions;

 private:
  SweepResult expect(const Phase<Scalar>& phase, const Collection<Scalar>& batch, std::span<const Index> ids,
                     std::optional<ThetaRecord<Scalar>>& record, PassReport& report) {
    ThetaRecord<Scalar>* wanted = record ? &*record : nullptr;
    SweepResult found;
    Matrix<double> costs;
    if (phase.pruning) {
      costs = sweep_with_costs(phase, batch, phase.pruning->cost, wanted, found);
    } else {
      found = sweep(execution_, phase, batch, ids, state, fresh_, {extensions, wanted});
    }
    for (const auto& extension : extensions) {
      extension->after_batch(execution_, state.phi, fresh_);
    }
    if (phase.pruning) {
      report.pruned_entries = prune_counts(execution_, costs, *phase.pruning, fresh_);
    }
    return found;
  }

  Matrix<double> sweep_with_costs(const Phase<Scalar>& phase, const Collection<Scalar>& corpus, PruningCost cost,
                                  ThetaRecord<Scalar>* record, SweepResult& found) {
    std::optional<ObdCosts<Scalar>> obd;
    if (cost == PruningCost::obd) {
      obd.emplace(execution_, state.phi);
    }
    found = sweep(execution_, phase, corpus, {}, state, fresh_, {extensions, record, obd ? &*obd : nullptr});
    return obd ? std::move(*obd).costs(corpus, fresh_) : Matrix<double>(fresh_.by_word.view().template cast<double>());
  }

  PhiOutcome maximise(const Phase<Scalar>& phase, const WordCounts<Scalar>& counts, PaddedMatrix<Scalar>& next) const {
    return PhiStep(execution_, phase, state, counts, state.passes() + 1).run(phase.least_priors.phi, next);
  }

  /// The old counts are spent once they have been blended in.
  PaddedMatrix<Scalar>& next_phi() { return spare_.rows() > 0 ? spare_ : state.counts.by_word; }

  void commit(const Phase<Scalar>& phase, Row<double> topic_tokens, Matrix<double> sizes, double share) {
    if (topic_tokens.size() == 0) {
      // Assigning would resize in place, which g++ 12 takes for a use after free in Eigen 5.
      topic_tokens = Row<double>(fresh_.by_topic);
    }
    std::swap(state.phi, next_phi());
    std::swap(state.counts, fresh_);
    state.has_counts = true;
    state.has_left_out = state.has_left_out || phase.rule.traits.leaves_out;
    state.topic_tokens = std::move(topic_tokens);
    keep_sizes(phase, std::move(sizes));
    state.updates += share;
    if (state.documents) {
      state.documents->commit(phase.rule.traits.rows);
    }
  }

  /// No token is part of a frozen topic.
  void keep_sizes(const Phase<Scalar>& phase, Matrix<double> sizes) {
    state.sizes = std::move(sizes);
    for (const Index topic : phase.maximisation.frozen_topics) {
      state.sizes.col(topic).setZero();
    }
  }

  /// Only the shape is learned. The size would fall to nothing, since one token is too little to leave out for that.
  void learn_prior_shape(const Row<double>& uses, double memory) {
    constexpr double least_share = 1e-3;
    if (memory == 0 || uses.sum() == 0) {
      return;
    }
    Row<double>& shape = state.prior_shape;
    for (Index t = 0; t < shape.size(); ++t) {
      shape[t] = std::pow(uses[t], memory);
    }
    const double mean = shape.sum() / static_cast<double>(shape.size());
    for (double& share : std::span(shape.data(), to_size(shape.size()))) {
      share = std::max(share / mean, least_share);
    }
  }

  PassReport append(PassReport report, const SweepTotals& totals) {
    report.zero_probabilities = totals.likelihood.zeros;
    report.emptied_documents = totals.emptied_documents;
    double watched = report.perplexity;
    if (!report.fast) {
      report.log_likelihood = totals.likelihood.log;
      report.perplexity = totals.likelihood.perplexity();
      watched = std::exp(-totals.watched.value_or(report.log_likelihood) / totals.likelihood.tokens);
    }
    state.watched.push_back(watched);
    return state.history.emplace_back(report);
  }

  Execution execution_;
  // A batch writes here, and swaps only once nothing can fail.
  WordCounts<Scalar> fresh_;
  PaddedMatrix<Scalar> spare_;
};

}  // namespace kedge::detail
