#pragma once

#include <utility>

#include "kedge/inference/document_inferencer.hpp"

namespace kedge {

template <Real Scalar>
Inferencer<Scalar>::Inferencer(std::shared_ptr<const detail::InferencePlan<Scalar>> plan)
    : worker_(std::in_place, std::move(plan)) {}

template <Real Scalar>
Evidence Inferencer<Scalar>::infer(const Document<Scalar>& document, std::span<Scalar> theta, Index id,
                                   std::span<const Scalar> prior_factors) {
  return worker_->infer(document, theta, id, prior_factors);
}

}  // namespace kedge
