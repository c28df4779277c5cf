#pragma once

// What the offline and online trainers share, besides the E-step and the M-step.

#include <utility>
#include <vector>

#include "kedge/artm/observer.hpp"
#include "kedge/artm/options.hpp"
#include "kedge/artm/policies.hpp"
#include "kedge/artm/stopping.hpp"
#include "kedge/model/model.hpp"

namespace kedge::detail {

template <Real Scalar>
void require_trainable(const Counts<Scalar>& counts) {
  require(counts.nonzeros() > 0, "the corpus has no tokens (", counts.documents(), " documents, ", counts.words(),
          " words)");
}

/// EM keeps three matrices of Phi's size and three of Theta's, and a model two more. The anchor stage needs less.
template <Real Scalar>
void require_training_memory(Index documents, Index words, Index topics, const Execution& execution) {
  const double bytes =
      5 * PaddedMatrix<Scalar>::bytes(words, topics) + 3 * PaddedMatrix<Scalar>::bytes(documents, topics);
  require_memory(execution, bytes, "training ", topics, " topics on ", words, " words and ", documents, " documents");
}

/// Calls `make_pass`, which appends to `history`, until something says to stop.
template <class MakePass, Observer F>
StopReason run_passes(int passes, const MakePass& make_pass, F& observer, const std::vector<PassReport>& history,
                      double tolerance, Roles roles) {
  require_at_least("passes", passes, 0);
  for (int pass = 0; pass < passes; ++pass) {
    if (notify(observer, make_pass()) == Stop) {
      return StopReason::observer;
    }
    // A pass's perplexity shows the M-step before it, so only those after a schedule's end count.
    const Index unsteady = std::min<Index>(roles.steady_from, std::ssize(history));
    if (has_settled(std::span(history).subspan(to_size(unsteady)), tolerance)) {
      return StopReason::converged;
    }
  }
  return StopReason::pass_limit;
}

/// A model that infers as it was trained: in one step if thetaless, and otherwise with Theta's priors.
template <Real Scalar>
Model<Scalar> make_model(Matrix<Scalar> phi, Vocabulary vocabulary, const Row<double>& topic_counts,
                         const Policies<Scalar>& policies, const ArtmOptions& options, int pass, FitReport report) {
  if (!report.passes.empty() && topic_counts.sum() > 0) {
    const Row<double> shares = topic_counts / topic_counts.sum();
    report.topic_shares.assign(shares.begin(), shares.end());
  }

  Inference inference = Inference::one_pass();
  if (!options.thetaless) {
    inference = {.prior = RegularizersAccess<Scalar>::theta_prior(policies.regularizers, topic_counts, pass,
                                                                  options.inner_steps)};
  }
  return Model<Scalar>(std::move(phi), std::move(vocabulary), std::move(inference), std::move(report));
}

}  // namespace kedge::detail
