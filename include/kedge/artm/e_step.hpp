#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "kedge/artm/options.hpp"
#include "kedge/artm/policies.hpp"
#include "kedge/artm/theta_store.hpp"
#include "kedge/artm/word_counts.hpp"
#include "kedge/corpus/word_sums.hpp"
#include "kedge/model/document_em.hpp"
#include "kedge/model/likelihood.hpp"
#include "kedge/model/report.hpp"

namespace kedge::detail {

struct EStepTotals {
  Likelihood likelihood{};
  Index emptied_documents = 0;
  /// The least, over documents, of the largest entry of n_td + r_td. Only with a record.
  double least_peak = std::numeric_limits<double>::infinity();
  /// The sum over d of n_d theta_td after the step. Only where Theta is kept, and `+=` leaves it alone.
  Row<double> topic_tokens{};

  EStepTotals& operator+=(const EStepTotals& other) {
    likelihood += other.likelihood;
    emptied_documents += other.emptied_documents;
    least_peak = std::min(least_peak, other.least_peak);
    return *this;
  }

  void sum_over(const Ranks& ranks) {
    ranks.sum_each(likelihood.log, likelihood.tokens, likelihood.zeros, emptied_documents);
    ranks.sum(topic_tokens);
  }

  [[nodiscard]] PassReport report(int pass, bool fast, Index emptied_topics) const {
    PassReport report{.pass = pass,
                      .fast = fast,
                      .zero_probabilities = likelihood.zeros,
                      .emptied_topics = emptied_topics,
                      .emptied_documents = emptied_documents};
    if (!fast) {
      report.log_likelihood = likelihood.log;
      report.perplexity = likelihood.perplexity();
    }
    return report;
  }
};

/// For diagnostics: the Theta that n_wt came from, and its n_td.
template <Real Scalar>
struct ThetaRecord {
  PaddedMatrix<Scalar> theta;
  PaddedMatrix<Scalar> counts;
};

/// One E-step's inputs and optional outputs.
template <Real Scalar>
struct EStepCall {
  using Inspect = std::function<void(const Block<Scalar>&, const PaddedMatrix<Scalar>& theta, const Scalar* z)>;
  const PaddedMatrix<Scalar>& phi;
  const Policies<Scalar>& policies;
  /// n_t before this step, as one row.
  const PaddedMatrix<Scalar>& topic_counts;
  int pass;
  /// The step drafts the next Theta in it. Null where Theta is not kept.
  ThetaStore<Scalar>* theta = nullptr;
  /// The documents' numbers as functors know them, if they are a batch of a larger corpus.
  std::span<const Index> ids{};
  ThetaRecord<Scalar>* record = nullptr;
  /// Sees each block with the Theta and Z that its counts come from.
  Inspect inspect{};
};

/// The E-step over a corpus, in matrix form. It never stores p(t|d,w): with Z_dw = n_dw l'(s_dw),
///
///     n_td = theta_td * (Z Phi)_dt,   n_wt = phi_wt * (Z' Theta)_wt.
///
/// Documents are independent given Phi, so their inner steps and their M-step happen here too.
template <Real Scalar>
class EStep {
 public:
  using Call = EStepCall<Scalar>;

  EStep(Collection<Scalar> corpus, Index topics, ArtmOptions options)
      : corpus_(std::move(corpus)),
        options_(std::move(options)),
        counted_theta_(corpus_.most_documents(), topics),
        z_(to_size(corpus_.most_nonzeros())),
        theta_gradient_(options_.thetaless ? corpus_.most_documents() : 0, topics),
        through_theta_(options_.thetaless ? corpus_.words() : 0, topics) {}

  void set_fast_passes(int passes) { options_.fast_passes = passes; }

  /// Both results are sums over all ranks.
  EStepTotals run(const Call& call, WordCounts<Scalar>& out) {
    const Execution& execution = options_.execution;
    EStepTotals totals{.topic_tokens = Row<double>::Zero(call.phi.cols())};
    WordSums<Scalar> direct(execution, corpus_, out.by_word);
    WordSums<Scalar> indirect(execution, corpus_, through_theta_);
    corpus_.for_each_block([&](const Block<Scalar>& block) {
      run_documents(call, block, totals);
      direct.add(block, counted_theta_, z_.data());
      if (options_.thetaless) {
        indirect.add(block, theta_gradient_);
      }
      if (call.inspect) {
        call.inspect(block, counted_theta_, z_.data());
      }
    });
    direct.finish();
    indirect.finish();
    totals.sum_over(corpus_.ranks());

    out.multiply_by(execution, call.phi);
    if (call.policies.loss_in(call.pass, options_).kind != LossKind::log) {
      out.scale_to(execution, corpus_.census().tokens);
    }
    add_counts_through_theta(call.phi, out.by_word);
    return totals;
  }

 private:
  /// A block's rows of Theta before and after the step. They have none where Theta is not kept.
  struct ThetaRows {
    BlockView<const Scalar> last;
    BlockView<Scalar> next;
  };

  /// Where one document's share of the first phase comes from and goes.
  struct Slot {
    Index document;
    Index row;
    const Scalar* last_theta;
    Scalar* s;
    Scalar* z;
  };

  /// The first phase.
  void run_documents(const Call& call, const Block<Scalar>& block, EStepTotals& totals) {
    const Range documents = block.documents();
    const bool is_kept = call.theta != nullptr;
    ThetaRows theta{
        is_kept && !options_.reset_theta && !options_.thetaless ? call.theta->read(documents) : call.phi.view({}),
        is_kept ? call.theta->draft(documents) : counted_theta_.view({})};
    totals = parallel_sum(options_.execution, block.document_tasks(), totals,
                          [&](Range rows) { return run_rows(call, block, rows, theta); });
    if (is_kept) {
      totals.topic_tokens += tokens_by_topic(options_.execution, block, theta.next);
      call.theta->keep(documents);
    }
  }

  EStepTotals run_rows(const Call& call, const Block<Scalar>& block, Range rows, ThetaRows& theta) {
    const typename DocumentEm<Scalar>::Regularization regularization{
        .terms = &RegularizersAccess<Scalar>::theta_terms(call.policies.regularizers),
        .topic_counts = &call.topic_counts,
        .all_theta = call.theta != nullptr && corpus_.is_whole() ? &call.theta->present() : nullptr,
        .m_step = options_.m_step,
        .gradient_rate = options_.gradient_rate};
    DocumentEm<Scalar> em(options_.execution.kernels, call.phi, regularization, call.pass);
    const Counts<Scalar>& counts = block.counts();
    const Range nonzeros{counts.offset(rows.begin), counts.offset(rows.end)};
    std::vector<Scalar> s(to_size(nonzeros.size()));
    EStepTotals totals;

    for (Index row = rows.begin; row < rows.end; ++row) {
      const Index offset = counts.offset(row);
      const Slot slot{block.documents().begin + row, row, theta.last.rows() > 0 ? theta.last.row(row).data() : nullptr,
                      s.data() + (offset - nonzeros.begin), z_.data() + offset};
      const Document<Scalar> document = counts.document(row);
      const Index id = call.ids.empty() ? corpus_.own_documents().begin + slot.document : at(call.ids, slot.document);
      em.start(document, id, nonzeros.end - counts.offset(row + 1));
      if (options_.thetaless) {
        derive_theta(call, slot, em);
      } else {
        const Scalar sum = iterate_theta(call, slot, em);
        totals.emptied_documents += sum == 0 && document.size() > 0 ? 1 : 0;
        if (call.record != nullptr && document.size() > 0) {
          totals.least_peak = std::min(totals.least_peak, static_cast<double>(sum * em.theta().maxCoeff()));
        }
      }
      if (theta.next.rows() > 0) {
        theta.next.row(row) = em.theta();
      }
    }

    if (call.policies.loss_in(call.pass, options_).kind != LossKind::fast) {
      totals.likelihood = likelihood_of(options_.execution.kernels, slice(counts.values(), nonzeros), s.data());
    }
    return totals;
  }

  /// Theta as a parameter. Returns what the last M-step did.
  Scalar iterate_theta(const Call& call, const Slot& slot, DocumentEm<Scalar>& em) {
    const LossFunction<Scalar>& loss = call.policies.loss_in(call.pass, options_);
    if (slot.last_theta != nullptr) {
      em.theta() = RowView<const Scalar>(slot.last_theta, call.phi.cols());
    }
    Scalar sum = 0;
    for (int step = 1; step <= options_.inner_steps; ++step) {
      if (step == options_.inner_steps && !options_.recount) {
        expect_and_count(call, slot, em);
      } else {
        em.expect(step <= options_.fast_steps ? call.policies.fast_loss : loss);
      }
      sum = em.maximise();
      flush_below(em.theta(), options_.flush_below);
    }
    if (options_.recount) {
      expect_and_count(call, slot, em);
    }
    return sum;
  }

  /// Theta as a function of Phi: one step from uniform, which is the mean of p(t|w) over the document's tokens.
  void derive_theta(const Call& call, const Slot& slot, DocumentEm<Scalar>& em) {
    em.expect(call.policies.loss);
    const Scalar tokens = em.normalise_counts();
    expect_and_count(call, slot, em);
    theta_gradient_.row(slot.row) = em.objective_gradient() * (tokens > 0 ? 1 / tokens : 0);
  }

  void expect_and_count(const Call& call, const Slot& slot, DocumentEm<Scalar>& em) {
    em.expect(call.policies.loss_in(call.pass, options_), slot.s, slot.z);
    counted_theta_.row(slot.row) = em.theta();
    if (call.record != nullptr) {
      call.record->theta.row(slot.document) = em.theta();
      call.record->counts.row(slot.document) = em.counts();
    }
  }

  /// The chain rule's share of phi dL/dphi where Theta depends on Phi: with q = p(t|w) and h the sum over documents
  /// of n_dw / n_d * dL/dtheta, it is q_t (h_t - q . h).
  void add_counts_through_theta(const PaddedMatrix<Scalar>& phi, PaddedMatrix<Scalar>& counts) const {
    parallel_for(options_.execution, through_theta_.row_ranges(), [&](Range words) {
      for (Index w = words.begin; w < words.end; ++w) {
        if (const Scalar total = phi.row(w).sum(); total >= least_probability<Scalar>) {
          const auto q = phi.row(w) / total;
          counts.row(w) += q * (through_theta_.row(w) - (q * through_theta_.row(w)).sum());
        }
      }
    });
  }

  Collection<Scalar> corpus_;
  ArtmOptions options_;
  // What the first phase leaves for the second, for one block.
  PaddedMatrix<Scalar> counted_theta_;
  std::vector<Scalar> z_;
  // Thetaless only, and otherwise without rows.
  PaddedMatrix<Scalar> theta_gradient_;
  PaddedMatrix<Scalar> through_theta_;
};

}  // namespace kedge::detail
