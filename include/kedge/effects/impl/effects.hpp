#pragma once

#include <algorithm>

#include "kedge/effects/estimation.hpp"

namespace kedge {

template <Real Scalar>
std::vector<double> overall_shares(const Model<Scalar>& model, const AnyDocuments<Scalar>& corpus,
                                   const Execution& execution) {
  const detail::MainModality<Scalar> main(model, corpus);
  const Model<Scalar> whole = whole_of(main.model);
  const detail::LinearEstimator<Scalar> estimator(whole, detail::resolve(execution));
  detail::Row<double> shares =
      estimator.estimate(whole, main.documents.counts.word_totals()).head(model.topics()).max(1e-30);
  shares /= shares.sum();
  return {shares.begin(), shares.end()};
}

template <Real Scalar>
Effects effects(const Model<Scalar>& model, const AnyDocuments<Scalar>& corpus, const EffectOptions& options) {
  const detail::DocumentShares<Scalar> found({model, corpus}, corpus.info(), detail::resolve(options.execution));
  return detail::EffectsOfColumn(found, corpus.info(), options).effects();
}

}  // namespace kedge
