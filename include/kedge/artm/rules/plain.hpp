#pragma once

#include <algorithm>
#include <vector>

#include "kedge/artm/engine/obd.hpp"
#include "kedge/artm/engine/rule.hpp"

namespace kedge::detail {

/// The E-step of textbook EM, in matrix form. It never stores p(t|d,w): with Z_dw = n_dw l'(s_dw),
///
///     n_td = theta_td * (Z Phi)_dt,   n_wt = phi_wt * (Z' Theta)_wt.
///
/// Documents are independent given Phi, so their inner steps and their M-step happen here too.
template <Real Scalar>
class PlainRule final : public Rule<Scalar> {
 public:
  /// As in `ArtmOptions`.
  struct Settings {
    LossFunction<Scalar> loss{};
    int inner_steps = 1;
    int fast_steps = 0;
    bool reset_theta = false;
    bool recount = false;
    double flush_below = 0;
  };

  static constexpr RuleTraits traits{};

  PlainRule(const Sweep<Scalar>& sweep, const Settings& settings)
      : sweep_(sweep),
        settings_(settings),
        counted_theta_(sweep.batch.most_documents(), sweep.state.topics()),
        z_(to_size(sweep.batch.most_nonzeros())) {}

  SweepTotals update_documents(const DocumentTask<Scalar>& task) override {
    DocumentEm<Scalar> em(sweep_.execution.kernels, sweep_.state.phi, sweep_.terms);
    const Counts<Scalar>& counts = task.block.counts();
    const Range nonzeros = task.nonzeros();
    std::vector<Scalar> s(to_size(nonzeros.size()));
    SweepTotals totals;

    for (Index row = task.rows.begin; row < task.rows.end; ++row) {
      const Document<Scalar> document = counts.document(row);
      const Index id = sweep_.id_of(task.block, row);
      em.start(document, id, nonzeros.end - counts.offset(row + 1), sweep_.prior_factors(id));
      if (task.is_kept() && !settings_.reset_theta) {
        em.theta() = task.last.row(row);
      }
      const Scalar sum = iterate(em, task.block, row, s.data() + (counts.offset(row) - nonzeros.begin));
      sweep_.note_counts(row, em.counts().data());
      totals.emptied_documents += sum == 0 && document.size() > 0 ? 1 : 0;
      if (sweep_.record != nullptr && document.size() > 0) {
        totals.least_peak = std::min(totals.least_peak, static_cast<double>(sum * em.theta().maxCoeff()));
      }
      if (task.is_kept()) {
        task.next.row(row) = em.theta();
      }
    }
    if (settings_.loss.kind != LossKind::fast) {
      totals.likelihood = likelihood_of(sweep_.execution.kernels, slice(counts.values(), nonzeros), s.data());
    }
    return totals;
  }

  void count_words(const Block<Scalar>& block, WordSums<Scalar>& sums) override {
    sums.add(block, counted_theta_, z_.data());
    if (sweep_.obd != nullptr) {
      sweep_.obd->add(block, counted_theta_, z_.data());
    }
  }

  void finish(WordCounts<Scalar>& counts) override {
    counts.multiply_by(sweep_.execution, sweep_.state.phi);
    if (settings_.loss.kind != LossKind::log) {
      counts.scale_to(sweep_.execution, sweep_.batch.census().tokens);
    }
  }

 private:
  /// Returns what the last M-step divided by.
  Scalar iterate(DocumentEm<Scalar>& em, const Block<Scalar>& block, Index row, Scalar* s) {
    Scalar sum = 0;
    for (int step = 1; step <= settings_.inner_steps; ++step) {
      if (step == settings_.inner_steps && !settings_.recount) {
        expect_and_count(em, block, row, s);
      } else {
        em.expect(step <= settings_.fast_steps ? fast_loss_ : settings_.loss);
      }
      sum = em.maximise();
      flush_below(settings_.flush_below, std::span(em.theta().data(), to_size(counted_theta_.cols())));
    }
    if (settings_.recount) {
      expect_and_count(em, block, row, s);
    }
    return sum;
  }

  /// The E-step that n_wt comes from.
  void expect_and_count(DocumentEm<Scalar>& em, const Block<Scalar>& block, Index row, Scalar* s) {
    em.expect(settings_.loss, s, z_.data() + block.counts().offset(row));
    counted_theta_.row(row) = em.theta();
    if (sweep_.record != nullptr) {
      sweep_.record->theta.row(block.documents().begin + row) = em.theta();
      sweep_.record->counts.row(block.documents().begin + row) = em.counts();
    }
  }

  const Sweep<Scalar>& sweep_;
  const Settings& settings_;
  LossFunction<Scalar> fast_loss_{LossKind::fast, "FastLoss"};
  // What the first step leaves for the second, for one block.
  PaddedMatrix<Scalar> counted_theta_;
  std::vector<Scalar> z_;
};

}  // namespace kedge::detail
