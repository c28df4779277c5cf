#pragma once

// One pass of EM, of whatever phase it is given. `Training` says which passes are made.

#include <algorithm>
#include <bit>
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
  /// It stays as it was before that batch, at the price of one more words x topics matrix, and a copy of the shares.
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
    const double memory = state.deal && state.earlier_prior > 0 ? dealt_prior_memory : 0;
    state.earlier_prior = std::lerp(state.learned_prior.sum(), state.earlier_prior, memory);
    bool is_first_batch = true;
    for_each_batch<Scalar>(phase.batches, corpus, state, [&](const Collection<Scalar>& batch, auto ids) {
      std::optional<ThetaRecord<Scalar>> record = blank_record(phase, state);
      const Row<double> prior = learned_prior(phase, state.deal ? batch : corpus, std::exchange(is_first_batch, false));
      std::optional<ShareStore> shares = draft_shares(phase, batch);
      const Onlookers<Scalar> onlookers{.extensions = extensions,
                                        .record = record ? &*record : nullptr,
                                        .shares = shares ? &*shares : nullptr,
                                        .has_shares = shares && state.documents->shares,
                                        .spare = shares ? &next_phi() : nullptr,
                                        .learned_prior = prior * prior_margin};
      SweepResult found = expect(phase, batch, ids, onlookers, report);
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
      std::copy_n(prior.data(), prior.size(), state.learned_prior.data());
      if (state.documents) {
        state.documents->commit(phase.rule.traits.rows);
        state.documents->shares = std::move(shares);
      }
    });
    state.is_prior_rising =
        prior_matters(phase) && state.learned_prior.sum() > settled_prior_ratio * state.earlier_prior;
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
  /// Blurred topics with a small prior explain the documents nearly as well as the true ones do. Training takes a
  /// little more than it has learned, and so drifts to the sharpest topics that fit.
  static constexpr double prior_margin = 1.15;
  /// Up to so many times the least prior, its exact size hardly changes the topics.
  static constexpr double least_telling_prior = 4;
  static constexpr double settled_prior_ratio = 1.005;
  /// The noise of dealt batches would hide a slow rise from one pass to the next, so it is judged over several.
  static constexpr double dealt_prior_memory = 0.8;

  [[nodiscard]] bool prior_matters(const Phase<Scalar>& phase) const {
    return state.learned_prior.sum() > least_telling_prior * phase.least_priors.theta.sum();
  }

  /// The prior is learned anew in each pass, or from each dealt batch. Real text often gives too little to matter,
  /// and then it is looked at ever more rarely.
  [[nodiscard]] Row<double> learned_prior(const Phase<Scalar>& phase, const Collection<Scalar>& documents,
                                          bool is_first_batch) const {
    const bool is_due = prior_matters(phase) ? is_first_batch || state.deal
                                             : is_first_batch && std::has_single_bit(to_size(state.passes() + 1));
    return phase.prior_source && is_due ? prior_from_moments(execution_, documents, state, *phase.prior_source)
                                        : state.learned_prior;
  }

  /// The shares for a sweep to change, if its rule keeps any.
  std::optional<ShareStore> draft_shares(const Phase<Scalar>& phase, const Collection<Scalar>& corpus) {
    if (!state.documents || !phase.rule.traits.keeps_shares) {
      return std::nullopt;
    }
    std::optional<ShareStore>& last = state.documents->shares;
    if (!last) {
      return ShareStore(corpus, ShareCode(state.topics()));
    }
    return spare_.rows() > 0 ? *last : std::move(*last);
  }

  SweepResult expect(const Phase<Scalar>& phase, const Collection<Scalar>& batch, std::span<const Index> ids,
                     const Onlookers<Scalar>& onlookers, PassReport& report) {
    SweepResult found;
    Matrix<double> costs;
    if (phase.pruning) {
      costs = sweep_with_costs(phase, batch, phase.pruning->cost, onlookers.record, found);
    } else {
      found = sweep(execution_, phase, batch, ids, state, fresh_, onlookers);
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
  }

  /// No token is part of a frozen topic.
  void keep_sizes(const Phase<Scalar>& phase, Matrix<double> sizes) {
    state.sizes = std::move(sizes);
    for (const Index topic : phase.maximisation.frozen_topics) {
      state.sizes.col(topic).setZero();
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
