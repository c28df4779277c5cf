#pragma once

#include <algorithm>

#include "kedge/effects/estimation.hpp"

namespace kedge {

template <Real Scalar>
std::vector<double> overall_shares(const Model<Scalar>& model, const AnyDocuments<Scalar>& corpus,
                                   const Execution& execution) {
  const detail::UnbiasedShares found(detail::MainModality<Scalar>(model, corpus), detail::resolve(execution));
  std::vector<double> shares(detail::to_size(model.topics()));
  for (Index d = 0; d < found.shares.rows(); ++d) {
    for (Index t = 0; t < model.topics(); ++t) {
      detail::at(shares, t) += detail::at(found.tokens, d) * found.shares(d, t);
    }
  }
  double sum = 0;
  for (double& share : shares) {
    sum += share = std::max(share, 0.0);
  }
  std::ranges::transform(shares, shares.begin(),
                         [&](double share) { return sum > 0 ? share / sum : 1 / static_cast<double>(shares.size()); });
  return shares;
}

template <Real Scalar>
Effects effects(const Model<Scalar>& model, const AnyDocuments<Scalar>& corpus, const EffectOptions& options) {
  const detail::MainModality<Scalar> main(model, corpus);
  return detail::effects_of(detail::UnbiasedShares(main, detail::resolve(options.execution)), corpus.info(), options);
}

}  // namespace kedge
