#pragma once

#include <span>

#include "kedge/inference/document_inferencer.hpp"
#include "kedge/inference/inferencer.hpp"
#include "kedge/inference/token_em.hpp"

namespace kedge::detail {

/// Inference position by position, for transactions and token functors. It serves one thread.
template <Real Scalar>
class TokenInferencer {
 public:
  /// Both must outlive it.
  TokenInferencer(const InferencePlan<Scalar>& plan, const TokenOrder& order)
      : plan_(&plan),
        order_(&order),
        weights_(order, plan.transaction_weights, modality_ids_of(plan.vocabulary), plan.modality_weights),
        em_(plan.kernels, *plan.phi, plan.theta_terms()),
        tokens_(plan.kernels, *plan.phi, plan.token_functors, plan.pass) {}

  Evidence infer(Index row, std::span<Scalar> theta, Index id, std::span<const Scalar> prior_factors) {
    em_.start({}, id, 0, prior_factors);
    tokens_.start(*order_, row, id, weights_);
    bool regularized = true;
    for (int step = 1; step <= plan_->steps; ++step) {
      tokens_.expect(em_.theta().data(), step);
      tokens_.count(em_.counts_to_fill());
      regularized = em_.maximise() > 0;
    }
    std::ranges::copy(em_.theta(), theta.begin());
    if (!em_.explains_tokens()) {
      return Evidence::none;
    }
    return regularized ? Evidence::words : Evidence::emptied;
  }

 private:
  const InferencePlan<Scalar>* plan_;
  const TokenOrder* order_;
  TokenWeights weights_;
  DocumentEm<Scalar> em_;
  TokenEm<Scalar> tokens_;
};

}  // namespace kedge::detail
