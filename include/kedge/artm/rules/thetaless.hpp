#pragma once

#include <vector>

#include "kedge/artm/engine/rule.hpp"
#include "kedge/core/simd/vector_kernels.hpp"

namespace kedge::detail {

/// Theta is a function of Phi (Irkhin's thesis): one step from uniform, which is the mean of p(t|w) over the document's
/// tokens. So n_wt = phi dL/dphi has plain EM's part, and a second one through Theta.
template <Real Scalar>
class ThetalessRule final : public Rule<Scalar> {
 public:
  struct Settings {};

  static constexpr RuleTraits traits{.is_thetaless = true};

  ThetalessRule(const Sweep<Scalar>& sweep, const Settings& /*settings*/)
      : sweep_(sweep),
        theta_(sweep.batch.most_documents(), sweep.state.topics()),
        gradient_(theta_.rows(), theta_.cols()),
        z_(to_size(sweep.batch.most_nonzeros())),
        through_theta_(sweep.batch.words(), theta_.cols()),
        through_sums_(sweep.execution, sweep.batch, through_theta_) {}

  SweepTotals update_documents(const DocumentTask<Scalar>& task) override {
    ThetaTerms<Scalar> terms = sweep_.terms;
    terms.m_step = MStep::standard;
    DocumentEm<Scalar> em(sweep_.execution.kernels, sweep_.state.phi, terms);
    const Counts<Scalar>& counts = task.block.counts();
    const Range nonzeros = task.nonzeros();
    std::vector<Scalar> s(to_size(nonzeros.size()));

    for (Index row = task.rows.begin; row < task.rows.end; ++row) {
      em.start(counts.document(row), sweep_.id_of(task.block, row), nonzeros.end - counts.offset(row + 1));
      em.expect(log_loss_);
      const Scalar tokens = em.normalise_counts();
      em.expect(log_loss_, s.data() + (counts.offset(row) - nonzeros.begin), z_.data() + counts.offset(row));
      theta_.row(row) = em.theta();
      if (sweep_.record != nullptr) {
        sweep_.record->theta.row(task.block.documents().begin + row) = em.theta();
        sweep_.record->counts.row(task.block.documents().begin + row) = em.counts();
      }
      gradient_.row(row) = em.objective_gradient() * (tokens > 0 ? 1 / tokens : 0);
      if (task.is_kept()) {
        task.next.row(row) = em.theta();
      }
    }
    return {likelihood_of(sweep_.execution.kernels, slice(counts.values(), nonzeros), s.data())};
  }

  void count_words(const Block<Scalar>& block, WordSums<Scalar>& sums) override {
    sums.add(block, theta_, z_.data());
    through_sums_.add(block, gradient_);
  }

  /// With q = p(t|w) and h the sum over documents of n_dw / n_d * dL/dtheta, the part through Theta is q_t (h_t - q .
  /// h).
  void finish(WordCounts<Scalar>& counts) override {
    through_sums_.finish();
    const PaddedMatrix<Scalar>& phi = sweep_.state.phi;
    counts.multiply_by(sweep_.execution, phi);
    parallel_for(sweep_.execution, phi.row_ranges(), [&](Range words) {
      for (Index w = words.begin; w < words.end; ++w) {
        if (const Scalar total = phi.row(w).sum(); total >= least_probability<Scalar>) {
          const Scalar mean =
              dot_product(sweep_.execution.kernels, phi.data(w), through_theta_.data(w), phi.stride()) / total;
          for (Index t = 0; t < phi.cols(); ++t) {
            counts.by_word(w, t) += phi(w, t) / total * (through_theta_(w, t) - mean);
          }
        }
      }
    });
  }

 private:
  const Sweep<Scalar>& sweep_;
  LossFunction<Scalar> log_loss_;
  // What the first step leaves for the second, for one block.
  PaddedMatrix<Scalar> theta_;
  PaddedMatrix<Scalar> gradient_;
  std::vector<Scalar> z_;
  PaddedMatrix<Scalar> through_theta_;
  WordSums<Scalar> through_sums_;
};

}  // namespace kedge::detail
