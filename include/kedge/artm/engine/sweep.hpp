#pragma once

#include <memory>

#include "kedge/artm/engine/extension.hpp"
#include "kedge/artm/engine/phase.hpp"

namespace kedge::detail {

/// What takes part in a sweep besides its rule.
template <Real Scalar>
struct Onlookers {
  std::span<const std::shared_ptr<Extension<Scalar>>> extensions{};
  ThetaRecord<Scalar>* record = nullptr;
  ObdCosts<Scalar>* obd = nullptr;
  /// As in `Sweep`.
  ShareStore* shares = nullptr;
  bool has_shares = false;
  PaddedMatrix<Scalar>* spare = nullptr;
  /// What the least prior on Theta is topped up to. It may be empty.
  Row<double> learned_prior{};
};

struct SweepResult {
  SweepTotals totals{};
  /// The sum over d of n_d theta_td where the documents' mixtures are kept, and otherwise empty.
  Row<double> topic_tokens{};
};

/// A rank without documents has had no word from the rule, but must take part in the same sums as the others.
inline void sum_over(const Ranks& ranks, SweepResult& result) {
  SweepTotals& totals = result.totals;
  double watched = totals.watched.value_or(totals.likelihood.log);
  ranks.sum_each(totals.likelihood.log, totals.likelihood.tokens, totals.likelihood.zeros, totals.emptied_documents,
                 watched);
  totals.watched = watched;
  ranks.sum(result.topic_tokens);
}

/// For regularizers that read other documents: all of Theta, if it is at hand. It may be put in `scratch`.
template <Real Scalar>
const PaddedMatrix<Scalar>* all_theta(const Phase<Scalar>& phase, const Collection<Scalar>& batch,
                                      const DocumentStore<Scalar>* store, PaddedMatrix<Scalar>& scratch) {
  if (store == nullptr || !batch.is_whole() || !phase.regularizers.roles().theta) {
    return nullptr;
  }
  return store->kind() == DocumentRows::mixtures ? &store->present() : &(scratch = store->theta());
}

/// The E-step, and the only loop over blocks and ranks. It leaves the batch's counts in `fresh`, and drafts what is
/// kept of its documents. It changes nothing else in the state.
template <Real Scalar>
SweepResult sweep(const Execution& execution, const Phase<Scalar>& phase, const Collection<Scalar>& batch,
                  std::span<const Index> ids, TrainState<Scalar>& state, WordCounts<Scalar>& fresh,
                  const Onlookers<Scalar>& onlookers = {}) {
  DocumentStore<Scalar>* store = state.documents ? &*state.documents : nullptr;
  const PaddedMatrix<Scalar> topic_tokens(state.topic_tokens);
  const Row<Scalar> prior = phase.priors.theta.template cast<Scalar>();
  PaddedMatrix<Scalar> normalised;
  Row<double> least_theta = phase.least_priors.theta;
  for (Index t = 0; t < std::min(least_theta.size(), onlookers.learned_prior.size()); ++t) {
    least_theta[t] = std::max(least_theta[t], onlookers.learned_prior[t]);
  }
  Sweep<Scalar> given{.state = state,
                      .batch = batch,
                      .ids = ids,
                      .terms = {.functors = &RegularizersAccess<Scalar>::theta_terms(phase.regularizers),
                                .prior = prior.size() > 0 ? &prior : nullptr,
                                .topic_counts = &topic_tokens,
                                .all_theta = all_theta(phase, batch, store, normalised),
                                .m_step = phase.maximisation.theta,
                                .gradient_rate = phase.maximisation.gradient_rate,
                                .pass = state.passes() + 1},
                      .least_phi = phase.least_priors.phi,
                      .least_theta = least_theta,
                      .theta_floor = phase.least_priors.theta,
                      .execution = execution,
                      .shares = onlookers.shares,
                      .has_shares = onlookers.has_shares,
                      .spare = onlookers.spare,
                      .record = onlookers.record,
                      .obd = onlookers.obd};
  for (const auto& extension : onlookers.extensions) {
    extension->before_sweep(given);
  }
  const std::unique_ptr<Rule<Scalar>> rule = phase.rule.make(given);

  const bool keeps_mixtures = store != nullptr && phase.rule.traits.rows == DocumentRows::mixtures;
  SweepResult result{.topic_tokens = Row<double>::Zero(keeps_mixtures ? state.topics() : 0)};
  WordSums<Scalar> sums(execution, batch, fresh.by_word);
  batch.for_each_block([&](const Block<Scalar>& block) {
    const auto last = store != nullptr ? store->read_as(phase.rule.traits.rows, block) : topic_tokens.view({});
    const auto next =
        store != nullptr ? store->draft(phase.rule.traits.rows, block.documents()) : fresh.by_word.view({});
    result.totals = rule->update_block(execution, {block, {0, block.documents().size()}, last, next}, result.totals);
    if (keeps_mixtures) {
      result.topic_tokens += tokens_by_topic<Scalar>(execution, block, next);
    }
    if (store != nullptr) {
      store->keep(block.documents());
    }
    rule->count_words(block, sums);
    for (const auto& extension : onlookers.extensions) {
      extension->after_block(given, block);
    }
  });
  rule->after_blocks();
  sums.finish();
  rule->finish(fresh);
  sum_over(batch.ranks(), result);
  return result;
}

}  // namespace kedge::detail
