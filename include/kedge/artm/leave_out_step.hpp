#pragma once

#include <utility>
#include <vector>

#include "kedge/artm/leave_out_kernel.hpp"
#include "kedge/artm/theta_store.hpp"
#include "kedge/corpus/word_sums.hpp"
#include "kedge/model/likelihood.hpp"

namespace kedge::detail {

struct LeaveOutTotals {
  /// Of the training documents.
  Likelihood likelihood{};
  /// The same with each non-zero left out, but for a constant.
  Likelihood left_out{};
  /// The sum over d of alpha_t n_td / (n_td + alpha_t): about alpha_t times the documents that use the topic.
  Row<double> uses{};

  LeaveOutTotals& operator+=(const LeaveOutTotals& other) {
    likelihood += other.likelihood;
    left_out += other.left_out;
    uses += other.uses;
    return *this;
  }
};

/// The leave-one-out E-step over a corpus. It keeps each document's counts n_td.
template <Real Scalar>
class LeaveOutStep {
 public:
  struct Call {
    const PaddedMatrix<Scalar>& phi;
    /// One row.
    const PaddedMatrix<Scalar>& alpha;
    /// For each modality.
    std::vector<LeftOut<Scalar>> left_out;
    int steps;
  };

  LeaveOutStep(Collection<Scalar> corpus, Index topics, const Execution& execution)
      : corpus_(std::move(corpus)),
        execution_(execution),
        n_td_(corpus_, topics),
        h_(corpus_.most_documents(), topics) {
    for (const Range documents : corpus_.blocks()) {
      n_td_.keep(documents);
    }
    n_td_.commit();
  }

  /// Updates n_td, and then counts n_wt from the new one. Both results are sums over all ranks.
  LeaveOutTotals run(const Call& call, PaddedMatrix<Scalar>& n_wt) {
    LeaveOutTotals totals{.uses = Row<double>::Zero(h_.cols())};
    WordSums<Scalar> sums(execution_, corpus_, n_wt);
    corpus_.for_each_block([&](const Block<Scalar>& block) {
      const auto last = n_td_.read(block.documents());
      auto next = n_td_.draft(block.documents());
      totals = parallel_sum(execution_, block.document_tasks(), totals,
                            [&](Range rows) { return update_documents(call, block.counts(), rows, last, next); });
      n_td_.keep(block.documents());
      count_words(call, block, sums);
    });
    sums.finish();
    n_td_.commit();
    corpus_.ranks().sum_each(totals.likelihood.log, totals.likelihood.tokens, totals.likelihood.zeros,
                             totals.left_out.log);
    corpus_.ranks().sum(totals.uses);
    return totals;
  }

  void transfer(Archive& archive) { n_td_.transfer(archive, corpus_.blocks()); }

 private:
  LeaveOutTotals update_documents(const Call& call, const Counts<Scalar>& counts, Range rows,
                                  const BlockView<const Scalar>& last, BlockView<Scalar>& next) {
    const Range nonzeros{counts.offset(rows.begin), counts.offset(rows.end)};
    std::vector<Scalar> ordinary(to_size(nonzeros.size()));
    std::vector<Scalar> left_out(ordinary.size());
    PaddedMatrix<Scalar> scratch(leave_out_run, h_.cols());
    PaddedMatrix<Scalar> uses(1, h_.cols());
    const Scalar* alpha = call.alpha.data();

    for (Index d = rows.begin; d < rows.end; ++d) {
      const Document<Scalar> document = counts.document(d);
      const PickedRows<Scalar> words(call.phi, document.words, nonzeros.end - counts.offset(d + 1));
      const Index first = counts.offset(d) - nonzeros.begin;
      const Scalar* before = last.row(d).data();
      Scalar* n_td = next.row(d).data();
      Scalar total = 0;
      for (int step = 0; step < call.steps; ++step, before = n_td) {
        total = add_entries(execution_.kernels, before, alpha, h_.stride(), h_.data(d));
        std::fill_n(n_td, h_.stride(), Scalar{0});
        for (Range run; run.end < document.size();) {
          run = run_of_one_modality(document, run.end);
          add_left_out<true>(execution_.kernels, words.part(run.begin, run.end), h_.data(d),
                             document.counts.data() + run.begin, terms_of(call, at(document.words, run.begin)), scratch,
                             {&at(ordinary, first + run.begin), &at(left_out, first + run.begin)}, n_td);
        }
      }
      for (Scalar& probability : slice(std::span(ordinary), {first, first + document.size()})) {
        probability *= 1 / total;
      }
      add_entries(execution_.kernels, n_td, alpha, h_.stride(), h_.data(d));
      add_ratios(execution_.kernels, n_td, h_.data(d), h_.stride(), uses.data());
    }
    const auto values = slice(counts.values(), nonzeros);
    return {likelihood_of(execution_.kernels, values, ordinary.data()),
            likelihood_of(execution_.kernels, values, left_out.data()),
            (uses.row(0) * call.alpha.row(0)).template cast<double>()};
  }

  void count_words(const Call& call, const Block<Scalar>& block, WordSums<Scalar>& sums) const {
    sums.add_by(block, h_, [&](Range /*postings*/) {
      return [&, scratch = PaddedMatrix<Scalar>(leave_out_run, h_.cols())](
                 WordId word, const PickedRows<Scalar>& documents, Index first, Scalar* sum) mutable {
        add_left_out<false>(execution_.kernels, documents, call.phi.data(word), block.posting_counts().data() + first,
                            terms_of(call, word), scratch, {}, sum);
      };
    });
  }

  [[nodiscard]] const LeftOut<Scalar>& terms_of(const Call& call, WordId word) const {
    return at(call.left_out, modality_of_[word]);
  }

  [[nodiscard]] Range run_of_one_modality(const Document<Scalar>& document, Index begin) const {
    Index end = modality_of_.count == 1 ? document.size() : begin + 1;
    while (end < document.size() && modality_of_[at(document.words, end)] == modality_of_[at(document.words, begin)]) {
      ++end;
    }
    return {begin, end};
  }

  Collection<Scalar> corpus_;
  ModalityIds modality_of_ = modality_ids_of(corpus_.vocabulary());
  Execution execution_;
  ThetaStore<Scalar> n_td_;
  /// n_td + alpha_t, for one block.
  PaddedMatrix<Scalar> h_;
};

}  // namespace kedge::detail
