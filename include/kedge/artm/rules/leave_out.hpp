#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "kedge/artm/rules/leave_out_terms.hpp"

namespace kedge::detail {

/// Plain EM lets each token vote for the topics that it has itself raised, and so overfits within ten passes. This rule
/// leaves a token out of the counts that decide its topic, as a Gibbs sampler does, but keeps expectations in place of
/// samples. The kernel has the formula.
template <Real Scalar>
class LeaveOutRule final : public Rule<Scalar> {
 public:
  using Settings = LeaveOutSettings;

  static constexpr RuleTraits traits{.rows = count_rows, .leaves_out = true};

  LeaveOutRule(const Sweep<Scalar>& sweep, const Settings& settings)
      : sweep_(sweep),
        steps_(settings.steps),
        kernels_(sweep.execution.kernels),
        terms_(sweep, settings),
        h_(sweep.batch.most_documents(), sweep.state.topics()) {
    if (sweep.factors != nullptr) {
      make_alphas();
    }
  }

  SweepTotals update_documents(const DocumentTask<Scalar>& task) override {
    Padded weights(leave_out_run, h_.cols());
    Scratch scratch(h_.cols());
    return terms_.update_documents(task, scratch, [&](Index row, Normalisers<Scalar> out) {
      return update_document(task, row, out, weights, scratch);
    });
  }

  void count_words(const Block<Scalar>& block, WordSums<Scalar>& sums) override {
    sums.add_by(block, h_, [&](Range /*postings*/) {
      return [&, weights = Padded(leave_out_run, h_.cols())](WordId word, const PickedRows<Scalar>& documents,
                                                             Index first, Scalar* sum) mutable {
        LeftOut<Scalar> left = left_out_of(word);
        left.alpha_of = alpha_of_.data();
        const Scalar* phi = sweep_.state.phi.data(word);
        const Scalar* counts = block.posting_counts().data() + first;
        if (sweep_.factors != nullptr) {
          add_left_out<false, true>(kernels_, documents, phi, counts, left, weights, {}, sum);
        } else {
          add_left_out<false>(kernels_, documents, phi, counts, left, weights, {}, sum);
        }
      };
    });
  }

  void finish(WordCounts<Scalar>& counts) override { counts.sum_topics(sweep_.execution); }

 private:
  using Padded = PaddedMatrix<Scalar>;
  using Scratch = DocumentScratch<Scalar>;

  /// The second step reads them in no order, and a row for each document would not stay in the cache.
  void make_alphas() {
    alphas_ = {sweep_.factors->patterns() + 1, h_.cols()};
    alpha_of_.resize(to_size(h_.rows()));
    for (Index row = 0; row < alphas_.rows(); ++row) {
      const std::span<const Scalar> factors = sweep_.factors->of_pattern(row - 1);
      for (Index t = 0; t < alphas_.cols(); ++t) {
        alphas_(row, t) = terms_.alpha()(0, t) * (factors.empty() ? 1 : at(factors, t));
      }
    }
  }

  /// Leaves the document's h in `h_`. Returns whether the regularizers emptied it.
  bool update_document(const DocumentTask<Scalar>& task, Index row, Normalisers<Scalar> out, Padded& weights,
                       Scratch& scratch) {
    const Counts<Scalar>& counts = task.block.counts();
    const Document<Scalar> document = counts.document(row);
    const PickedRows<Scalar> words(sweep_.state.phi, document.words, task.nonzeros().end - counts.offset(row + 1));
    const bool has_terms = terms_.has_regularizers();
    const Index id = sweep_.id_of(task.block, row);
    const Scalar* alpha = terms_.alpha().data();
    if (sweep_.factors != nullptr) {
      alpha = at(alpha_of_, row) = alphas_.data(sweep_.factors->pattern_of(id) + 1);
    }
    Scalar* kept = task.is_kept() ? task.next.row(row).data() : scratch.data(Scratch::kept);
    Scalar* n_td = has_terms ? scratch.data(Scratch::counts) : kept;
    Scalar* h = h_.data(row);
    const Index width = h_.stride();

    const Scalar* before = task.is_kept() ? task.last.row(row).data() : scratch.data(Scratch::zeros);
    Scalar total = 0;
    bool is_emptied = false;
    for (int step = 1; step <= steps_; ++step, before = kept) {
      total = add_entries(kernels_, before, alpha, width, h);
      std::fill_n(n_td, width, Scalar{0});
      if (terms_.leaves_nothing_out(step == 1 && !task.is_kept())) {
        share_out_plainly(document, words, h, out, n_td);
      } else {
        share_out(document, words, h, alpha, out, weights, n_td);
      }
      if (has_terms) {
        scratch.row(Scratch::theta) = h_.row(row) / total;
        is_emptied = !terms_.regularize(id, step, scratch, {kept, h_.cols()}, sweep_.prior_factors(id));
      }
    }
    for (Scalar& probability : std::span(out.ordinary, to_size(document.size()))) {
      probability *= 1 / total;
    }

    sweep_.note_counts(row, n_td);
    terms_.count_uses(n_td, h, scratch, alpha);
    if (terms_.overshoots(task)) {
      terms_.overshoot(task.last.row(row).data(), kept, scratch);
    }
    if (has_terms || terms_.overshoots(task)) {
      add_entries(kernels_, kept, alpha, width, h);
    }
    for (Index t = 0; has_terms && t < h_.cols(); ++t) {
      h[t] = terms_.is_barred(t, kept, scratch) ? 0 : h[t];
    }
    return is_emptied;
  }

  /// n_td += each non-zero's count, shared among the topics.
  void share_out(const Document<Scalar>& document, const PickedRows<Scalar>& words, const Scalar* h,
                 const Scalar* alpha, Normalisers<Scalar> out, Padded& weights, Scalar* n_td) const {
    for (Range run; run.end < document.size();) {
      run = terms_.run_of_one_modality(document, run.end);
      LeftOut<Scalar> left = left_out_of(at(document.words, run.begin));
      left.alpha = alpha;
      add_left_out<true>(kernels_, words.part(run.begin, run.end), h, document.counts.data() + run.begin, left, weights,
                         {out.ordinary + run.begin, out.left_out + run.begin}, n_td);
    }
  }

  /// Shares out tokens where nothing is left out, in a third of the time. `n_td` must be zeros.
  void share_out_plainly(const Document<Scalar>& document, const PickedRows<Scalar>& words, const Scalar* h,
                         Normalisers<Scalar> out, Scalar* n_td) const {
    add_rows_by_ratio(kernels_, words, document.counts.data(), h, out.ordinary, out.left_out, n_td);
    std::copy_n(out.ordinary, document.size(), out.left_out);
    multiply_entries(kernels_, n_td, h, h_.stride(), n_td);
  }

  [[nodiscard]] LeftOut<Scalar> left_out_of(WordId word) const {
    return terms_.left_out_in(terms_.modality_of()[word]);
  }

  const Sweep<Scalar>& sweep_;
  int steps_;
  Kernels kernels_;
  LeaveOutTerms<Scalar> terms_;
  /// For one block.
  Padded h_;
  /// With covariates: the average alpha and then each pattern's, and which of them each document of the block has.
  Padded alphas_;
  std::vector<const Scalar*> alpha_of_;
};

}  // namespace kedge::detail
