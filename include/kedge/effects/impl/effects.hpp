#pragma once

#include <algorithm>

#include "kedge/effects/estimation.hpp"

namespace kedge {

template <Real Scalar>
std::vector<double> overall_shares(const Model<Scalar>& model, const AnyDocuments<Scalar>& corpus,
                                   const Execution& execution) {
  const detail::MainModality<Scalar> main(model, corpus);
  const detail::LinearEstimator<Scalar> estimator(whole_of(main.model), detail::resolve(execution));
  Eigen::RowVectorXd shares = Eigen::RowVectorXd::Zero(model.topics());
  for (Index w = 0; const double count : main.documents.counts.word_totals()) {
    shares += count * estimator.by_word.row(w++).head(model.topics()).template cast<double>().matrix();
  }
  shares = shares.cwiseMax(1e-30);
  shares /= shares.sum();
  return {shares.begin(), shares.end()};
}

template <Real Scalar>
Effects effects(const Model<Scalar>& model, const AnyDocuments<Scalar>& corpus, const EffectOptions& options) {
  const detail::DocumentShares<Scalar> found({model, corpus}, corpus.info(), detail::resolve(options.execution));
  return detail::EffectsOfColumn(found, corpus.info(), options).effects();
}

}  // namespace kedge
