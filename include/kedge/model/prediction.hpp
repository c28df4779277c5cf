#pragma once

#include <vector>

#include "kedge/inference/covariate_design.hpp"
#include "kedge/inference/likelihood.hpp"
#include "kedge/model/model.hpp"

namespace kedge::detail {

/// The likelihood of `scored`, each document under the theta inferred from the same row of `observed`.
template <Real Scalar>
Likelihood predictive_likelihood(const Model<Scalar>& model, const Counts<Scalar>& observed,
                                 const Counts<Scalar>& scored, const Execution& execution,
                                 const PriorFactors<Scalar>& factors = {}) {
  return parallel_sum(execution, split_evenly(scored.documents(), 32), Likelihood{}, [&](Range documents) {
    Inferencer<Scalar> inferencer = model.inferencer(execution);
    Eigen::Matrix<Scalar, 1, Eigen::Dynamic> theta(model.topics());
    std::vector<Scalar> probabilities;
    Likelihood likelihood;
    for (Index d = documents.begin; d < documents.end; ++d) {
      inferencer.infer(observed.document(d), {theta.data(), to_size(theta.size())}, d, factors.of(d));
      probabilities.clear();
      for (const WordId word : scored.document(d).words) {
        probabilities.push_back(model.phi().row(word).dot(theta));
      }
      likelihood += likelihood_of(execution.kernels, scored.document(d).counts, probabilities.data());
    }
    return likelihood;
  });
}

}  // namespace kedge::detail
