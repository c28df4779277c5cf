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
};

struct SweepResult {
  SweepTotals totals{};
  /// The sum over d of n_d theta_td where the documents' mixtures are kept, and otherwise empty.
  Row<double> topic_tokens{};
};

/// A rank without documents has had no word from the rule, but must take part in the same sums as the others.
inline void sum_over(const Ranks& ranks, Index topics, SweepResult& result) {
  SweepTotals& totals = result.totals;
  double watched = totals.watched.value_or(totals.likelihood.log);
  ranks.sum_each(totals.likelihood.log, totals.likelihood.tokens, totals.likelihood.zeros, totals.emptied_documents,
                 watched);
  totals.watched = watched;
  if (totals.prior_uses.size() == 0) {
    totals.prior_uses.setZero(topics);
  }
  ranks.sum(totals.prior_uses);
  ranks.sum(result.topic_tokens);
}

/// For regularizers that read other documents: all of Theta, if it is at hand. It may be put in `scratch`.
template <Real Scalar>
const PaddedMatrix<Scalar>* all_theta(const Phase<Scalar>& phase, const Collection<Scalar>& batch,
                                      const DocumentStore<Scalar>* store, PaddedMatrix<Scalar>& scratch) {
  if (store == nullptr || !batch.is_whole() || !phase.regularizers.roles().theta) {
    return nullptr;
  }
  return store->kind() == mixture_rows ? &store->present() : &(scratch = store->theta());
}

/// The E-step, and the only loop over blocks and ranks. It leaves the batch's counts in `fresh`, and drafts what is
/// kept of its documents. It changes nothing else in the state.
template <Real Scalar>
SweepResult sweep(const Execution& execution, const Phase<Scalar>& phase, const Collection<Scalar>& batch,
                  std::span<const Index> ids, TrainState<Scalar>& state, WordCounts<Scalar>& fresh,
                  Onlookers<Scalar> onlookers = {}) {
  DocumentStore<Scalar>* store = state.documents ? &*state.documents : nullptr;
  const PaddedMatrix<Scalar> topic_tokens(state.topic_tokens);
  const Row<Scalar> prior = phase.priors.theta.template cast<Scalar>();
  PaddedMatrix<Scalar> normalised;
  const Row<double>& least_theta = phase.least_priors.theta;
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
                      .least_theta = least_theta.size() > 0 ? least_theta * state.prior_shape : least_theta,
                      .execution = execution,
                      .record = onlookers.record,
                      .obd = onlookers.obd};
  for (const auto& extension : onlookers.extensions) {
    extension->before_sweep(given);
  }
  const std::unique_ptr<Rule<Scalar>> rule = phase.rule.make(given);

  const bool keeps_mixtures = store != nullptr && phase.rule.traits.rows == mixture_rows;
  SweepResult result{.topic_tokens = Row<double>::Zero(keeps_mixtures ? state.topics() : 0)};
  WordSums<Scalar> sums(execution, batch, fresh.by_word);
  batch.for_each_block([&](const Block<Scalar>& block) {
    const auto last = store != nullptr ? store->read_as(phase.rule.traits.rows, block) : topic_tokens.view({});
    const auto next =
        store != nullptr ? store->draft(phase.rule.traits.rows, block.documents()) : fresh.by_word.view({});
    result.totals = parallel_sum(execution, block.document_tasks(), result.totals,
                                 [&](Range rows) { return rule->update_documents({block, rows, last, next}); });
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
  sums.finish();
  rule->finish(fresh);
  sum_over(batch.ranks(), state.topics(), result);
  return result;
}

}  // namespace kedge::detail
