#pragma once

// The objective L + R, and the conditions under which EM converges on it.

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "kedge/artm/engine/m_step.hpp"
#include "kedge/scores/convergence.hpp"

namespace kedge::detail {

/// The sum of prior * ln(entry) over the positive entries. `prior` has a row for each modality, or none.
template <Real Scalar>
double log_prior(const PaddedMatrix<Scalar>& matrix, const double* prior, ModalityIds modality_of) {
  double total = 0;
  for (Index i = 0; prior != nullptr && i < matrix.rows(); ++i) {
    for (Index t = 0; t < matrix.cols(); ++t) {
      const auto entry = static_cast<double>(matrix.data(i)[t]);
      total += entry > 0 ? prior[modality_of[i] * matrix.cols() + t] * std::log(entry) : 0;
    }
  }
  return total;
}

/// R(Phi, Theta), over a phase's priors and those of its regularizers that give their value.
template <Real Scalar>
double regularization(const Phase<Scalar>& phase, const Collection<Scalar>& corpus, const PaddedMatrix<Scalar>& phi,
                      const PaddedMatrix<Scalar>& theta, int pass) {
  std::vector<double> lengths;
  corpus.for_each_counts(
      [&](const Counts<Scalar>& counts) { std::ranges::copy(counts.lengths(), std::back_inserter(lengths)); });
  const double value = phase.regularizers.value({phi.view(), theta.view(), lengths, pass, corpus.vocabulary()});
  require(!std::isnan(value), "a regularizer's value is NaN in pass ", pass);
  return value + log_prior(phi, phase.priors.phi.data(), modality_ids_of(corpus.vocabulary())) +
         log_prior(theta, phase.priors.theta.data(), {});
}

/// Nothing, unless the phase's passes are to be diagnosed.
template <Real Scalar>
std::optional<ThetaRecord<Scalar>> blank_record(const Phase<Scalar>& phase, const TrainState<Scalar>& state) {
  if (!phase.diagnose || phase.is_fast || !state.documents) {
    return std::nullopt;
  }
  return ThetaRecord<Scalar>{state.documents->present(), state.documents->present()};
}

/// What a pass has found, and not yet committed.
template <Real Scalar>
struct PassDraft {
  const ThetaRecord<Scalar>& record;
  const SweepTotals& totals;
  const WordCounts<Scalar>& counts;
  const PaddedMatrix<Scalar>& phi;
  const PhiOutcome& outcome;
};

template <Real Scalar>
Diagnostics diagnose(const Phase<Scalar>& phase, const Collection<Scalar>& corpus, const TrainState<Scalar>& state,
                     const PassDraft<Scalar>& draft) {
  const int pass = state.passes() + 1;
  const PaddedMatrix<Scalar>& next_theta = state.documents->drafted();  // NOLINT(*-optional-access): it has a record
  const double before = regularization(phase, corpus, state.phi, draft.record.theta, pass);
  Diagnostics diagnostics{.objective = draft.totals.likelihood.log + before,
                          .least_peak = draft.totals.least_peak,
                          .bound_gain = regularization(phase, corpus, draft.phi, next_theta, pass) - before};
  const ModalityIds modality_of = modality_ids_of(state.vocabulary);
  Matrix<double> peaks = Matrix<double>::Zero(modality_of.count, state.topics());
  for (Index w = 0; w < draft.phi.rows(); ++w) {
    for (Index t = 0; t < state.topics(); ++t) {
      peaks(modality_of[w], t) = std::max(peaks(modality_of[w], t), static_cast<double>(draft.phi.data(w)[t]));
    }
  }
  diagnostics.least_peak = std::min(diagnostics.least_peak, peaks.cwiseProduct(draft.outcome.sums).minCoeff());
  diagnose_step(draft.counts.by_word, state.phi, draft.phi, false, diagnostics);
  diagnose_step(draft.record.counts, draft.record.theta, next_theta, true, diagnostics);
  return diagnostics;
}

}  // namespace kedge::detail
