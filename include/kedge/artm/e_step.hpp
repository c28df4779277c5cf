#pragma once

#include <vector>

#include "kedge/artm/options.hpp"
#include "kedge/artm/policies.hpp"
#include "kedge/corpus/blocks.hpp"
#include "kedge/model/document_em.hpp"
#include "kedge/model/likelihood.hpp"

namespace kedge::detail {

struct EStepTotals {
  Likelihood likelihood;
  Index emptied_documents = 0;

  EStepTotals& operator+=(const EStepTotals& other) {
    likelihood += other.likelihood;
    emptied_documents += other.emptied_documents;
    return *this;
  }
};

/// The E-step over a corpus, in matrix form. It never stores p(t|d,w): with Z_dw = n_dw l'(s_dw),
///
///     n_td = theta_td * (Z Phi)_dt,   n_wt = phi_wt * (Z' Theta)_wt.
///
/// Documents are independent given Phi, so their inner steps and their M-step happen here too.
template <Real Scalar>
class EStep {
 public:
  struct Inputs {
    const PaddedMatrix<Scalar>& phi;
    const PaddedMatrix<Scalar>& theta;
    const Policies<Scalar>& policies;
    int pass;
  };

  EStep(Counts<Scalar> counts, Index topics, const ArtmOptions& options)
      : counts_(std::move(counts)),
        blocks_(counts_),
        options_(options),
        counted_theta_(blocks_.most_documents(), topics),
        z_(to_size(blocks_.most_nonzeros())) {}

  /// The loss that n_wt comes from in this pass.
  [[nodiscard]] const LossFunction<Scalar>& loss(const Policies<Scalar>& policies, int pass) const {
    return pass <= options_.fast_passes ? fast_loss_ : policies.loss;
  }

  /// Writes the next Theta, and Z' Theta, which is the objective's gradient in Phi.
  EStepTotals run(const Inputs& in, PaddedMatrix<Scalar>& next_theta, PaddedMatrix<Scalar>& gradient) {
    EStepTotals totals;
    WordSums<Scalar> sums(options_.execution, blocks_, gradient);
    for (const Block& block : blocks_) {
      totals = parallel_sum(options_.execution, block.document_tasks(), totals,
                            [&](Range documents) { return run_documents(in, block, documents, next_theta); });
      sums.add(block, counted_theta_, z_.data());
    }
    sums.finish();
    return totals;
  }

 private:
  EStepTotals run_documents(const Inputs& in, const Block& block, Range documents, PaddedMatrix<Scalar>& next_theta) {
    const LossFunction<Scalar>& pass_loss = loss(in.policies, in.pass);
    const auto& terms = RegularizersAccess<Scalar>::theta_terms(in.policies.regularizers);
    DocumentEm<Scalar> em(options_.execution.kernels, in.phi, {.terms = &terms, .all_theta = &in.theta}, in.pass);
    const Range nonzeros{counts_.offset(documents.begin), counts_.offset(documents.end)};
    std::vector<Scalar> s(to_size(nonzeros.size()));
    const int counted_step = options_.recount ? options_.inner_steps : options_.inner_steps - 1;
    EStepTotals totals;

    for (Index d = documents.begin; d < documents.end; ++d) {
      const Document<Scalar> document = counts_.document(d);
      em.start(document, d, nonzeros.end - counts_.offset(d + 1));
      if (!options_.reset_theta) {
        em.theta() = in.theta.row(d);
      }
      bool regularized = true;
      for (int step = 0; step <= counted_step; ++step) {
        if (step == counted_step) {
          const Index offset = counts_.offset(d);
          em.expect(pass_loss, s.data() + (offset - nonzeros.begin), z_.data() + (offset - block.nonzeros().begin));
          counted_theta_.row(d - block.documents().begin) = em.theta();
        } else {
          em.expect(step < options_.fast_steps ? fast_loss_ : pass_loss);
        }
        if (step < options_.inner_steps) {
          regularized = em.maximise();
          flush_below(em.theta(), options_.flush_below);
        }
      }
      next_theta.row(d) = em.theta();
      totals.emptied_documents += !regularized && document.size() > 0 ? 1 : 0;
    }

    if (pass_loss.kind != LossKind::fast) {
      totals.likelihood = likelihood_of(options_.execution.kernels, slice(counts_.values(), nonzeros), s.data());
    }
    return totals;
  }

  Counts<Scalar> counts_;
  Blocks blocks_;
  ArtmOptions options_;
  LossFunction<Scalar> fast_loss_ = erase_loss<Scalar>(FastLoss{});
  // What the first phase leaves for the second, for one block.
  PaddedMatrix<Scalar> counted_theta_;
  std::vector<Scalar> z_;
};

}  // namespace kedge::detail
