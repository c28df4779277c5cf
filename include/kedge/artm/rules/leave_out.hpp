#pragma once

#include <algorithm>
#include <vector>

#include "kedge/artm/engine/rule.hpp"
#include "kedge/artm/rules/leave_out_kernel.hpp"

namespace kedge::detail {

/// Plain EM lets each token vote for the topics that it has itself raised, and so overfits within ten passes. This rule
/// leaves a token out of the counts that decide its topic, as a Gibbs sampler does, but keeps expectations in place of
/// samples. The kernel has the formula.
///
/// A document's weights are h = alpha + what is kept of it, where alpha is the phase's least prior on Theta. Without
/// regularizers that is n_td. With a prior p and other terms r,
///
///     h = max(n_td + r + min(p, 0), 0) + max(p, alpha),
///
/// so alpha neither cancels a sparsing nor adds to a larger smoothing.
template <Real Scalar>
class LeaveOutRule final : public Rule<Scalar> {
 public:
  struct Settings {
    /// For each modality, the most of a non-zero's count that is left out of its document.
    std::vector<double> tokens{};
    /// How many times its count is left out of Phi. Below 0, it is put in.
    double word_share = 0;
    /// Updates of each document.
    int steps = 1;
    /// A topic that sparsing takes from a document gets none of its tokens. It needs a `word_share` of 0.
    bool keeps_zeros = false;
  };

  static constexpr RuleTraits traits{.rows = DocumentRows::counts, .leaves_out = true};

  LeaveOutRule(const Sweep<Scalar>& sweep, const Settings& settings)
      : sweep_(sweep),
        settings_(settings),
        kernels_(sweep.execution.kernels),
        terms_(sweep.terms),
        alpha_(sweep.least_theta),
        cost_(modality_of_.count, alpha_.cols()),
        least_phi_(cost_),
        h_(sweep.batch.most_documents(), alpha_.cols()) {
    const Matrix<double> inverse_sizes = safe_inverse<Scalar>(sweep.state.sizes);
    for (Index m = 0; m < cost_.rows(); ++m) {
      for (Index t = 0; t < cost_.cols(); ++t) {
        cost_(m, t) = static_cast<Scalar>(settings.word_share * inverse_sizes(m, t));
        least_phi_(m, t) =
            settings.word_share > 0 ? static_cast<Scalar>(sweep.least_phi(m, t) * inverse_sizes(m, t)) : 0;
      }
    }
  }

  SweepTotals update_documents(const DocumentTask<Scalar>& task) override {
    const Counts<Scalar>& counts = task.block.counts();
    const Range nonzeros = task.nonzeros();
    std::vector<Scalar> ordinary(to_size(nonzeros.size()));
    std::vector<Scalar> left_out(ordinary.size());
    Scratch scratch{Padded(leave_out_run, h_.cols()), Padded(row_count, h_.cols())};
    SweepTotals totals;

    for (Index row = task.rows.begin; row < task.rows.end; ++row) {
      const Index first = counts.offset(row) - nonzeros.begin;
      const bool is_emptied = update_document(task, row, {ordinary.data() + first, left_out.data() + first}, scratch);
      totals.emptied_documents += is_emptied && counts.document(row).size() > 0 ? 1 : 0;
    }
    const auto values = slice(counts.values(), nonzeros);
    totals.likelihood = likelihood_of(kernels_, values, ordinary.data());
    totals.watched = likelihood_of(kernels_, values, left_out.data()).log;
    // About alpha_t times the documents that use the topic, which is the numerator of Minka's fixed point.
    totals.prior_uses.resize(h_.cols());
    for (Index t = 0; t < h_.cols(); ++t) {
      totals.prior_uses[t] = static_cast<double>(scratch.rows(uses_row, t) * alpha_(0, t));
    }
    return totals;
  }

  void count_words(const Block<Scalar>& block, WordSums<Scalar>& sums) override {
    sums.add_by(block, h_, [&](Range /*postings*/) {
      return [&, weights = Padded(leave_out_run, h_.cols())](WordId word, const PickedRows<Scalar>& documents,
                                                             Index first, Scalar* sum) mutable {
        add_left_out<false>(kernels_, documents, sweep_.state.phi.data(word), block.posting_counts().data() + first,
                            left_out_of(word), weights, {}, sum);
      };
    });
  }

  void finish(WordCounts<Scalar>& counts) override { counts.sum_topics(sweep_.execution); }

 private:
  using Padded = PaddedMatrix<Scalar>;

  enum : std::uint8_t { zeros_row, kept_row, uses_row, counts_row, theta_row, general_row, prior_row, row_count };

  struct Scratch {
    Padded weights;
    Padded rows;
  };

  /// Leaves the document's h in `h_`. Returns whether the regularizers emptied it.
  bool update_document(const DocumentTask<Scalar>& task, Index row, Normalisers<Scalar> out, Scratch& scratch) {
    const Counts<Scalar>& counts = task.block.counts();
    const Document<Scalar> document = counts.document(row);
    const PickedRows<Scalar> words(sweep_.state.phi, document.words, task.nonzeros().end - counts.offset(row + 1));
    const bool has_terms = terms_.has_functors() || terms_.prior != nullptr;
    Scalar* kept = task.is_kept() ? task.next.row(row).data() : scratch.rows.data(kept_row);
    Scalar* n_td = has_terms ? scratch.rows.data(counts_row) : kept;
    Scalar* h = h_.data(row);
    const Index width = h_.stride();

    const Scalar* before = task.is_kept() ? task.last.row(row).data() : scratch.rows.data(zeros_row);
    Scalar total = 0;
    bool is_emptied = false;
    for (int step = 1; step <= settings_.steps; ++step, before = kept) {
      total = add_entries(kernels_, before, alpha_.data(), width, h);
      std::fill_n(n_td, width, Scalar{0});
      share_out(document, words, h, out, scratch.weights, n_td);
      if (has_terms) {
        scratch.rows.row(theta_row) = h_.row(row) / total;
        is_emptied = !regularize(sweep_.id_of(task.block, row), step, scratch.rows, {kept, h_.cols()});
      }
    }
    for (Scalar& probability : std::span(out.ordinary, to_size(document.size()))) {
      probability *= 1 / total;
    }

    add_entries(kernels_, n_td, alpha_.data(), width, h);
    add_ratios(kernels_, n_td, h, width, scratch.rows.data(uses_row));
    if (has_terms) {
      add_entries(kernels_, kept, alpha_.data(), width, h);
      for (Index t = 0; settings_.keeps_zeros && t < h_.cols(); ++t) {
        h[t] = kept[t] == 0 && scratch.rows(prior_row, t) < 0 ? 0 : h[t];
      }
    }
    return is_emptied;
  }

  /// n_td += each non-zero's count, shared among the topics.
  void share_out(const Document<Scalar>& document, const PickedRows<Scalar>& words, const Scalar* h,
                 Normalisers<Scalar> out, Padded& weights, Scalar* n_td) const {
    for (Range run; run.end < document.size();) {
      run = run_of_one_modality(document, run.end);
      add_left_out<true>(kernels_, words.part(run.begin, run.end), h, document.counts.data() + run.begin,
                         left_out_of(at(document.words, run.begin)), weights,
                         {out.ordinary + run.begin, out.left_out + run.begin}, n_td);
    }
  }

  /// Writes h - alpha from the rows of counts and theta. If the terms leave nothing positive, it drops them and
  /// returns false.
  bool regularize(Index id, int step, Padded& rows, RowView<Scalar> kept) const {
    const auto counts = std::as_const(rows).row(counts_row);
    const Scalar tokens = counts.sum();
    if (terms_.m_step != MStep::standard && tokens >= least_sum<Scalar>) {
      rows.row(theta_row) = counts / tokens;
    }
    rows.set_zero({general_row, row_count});
    terms_.add({std::as_const(rows).row(theta_row), counts, tokens, id, step}, rows.row(general_row),
               rows.row(prior_row));

    Scalar sum = 0;
    for (Index t = 0; t < kept.size(); ++t) {
      const Scalar prior = rows(prior_row, t);
      const Scalar left = std::max(counts[t] + rows(general_row, t) + std::min(prior, Scalar{0}), Scalar{0});
      sum += left + std::max(prior, Scalar{0});
      kept[t] = left + std::max(prior - alpha_(0, t), Scalar{0});
    }
    require(std::isfinite(sum), "the regularizers of Theta overflowed in pass ", terms_.pass);
    if (sum < least_sum<Scalar>) {
      kept = counts;
      rows.set_zero({prior_row, row_count});
    }
    return sum >= least_sum<Scalar>;
  }

  [[nodiscard]] LeftOut<Scalar> left_out_of(WordId word) const {
    const Index m = modality_of_[word];
    return {settings_.word_share != 0 ? cost_.data(m) : nullptr, least_phi_.data(m), alpha_.data(),
            static_cast<Scalar>(at(settings_.tokens, m))};
  }

  [[nodiscard]] Range run_of_one_modality(const Document<Scalar>& document, Index begin) const {
    Index end = modality_of_.count == 1 ? document.size() : begin + 1;
    while (end < document.size() && modality_of_[at(document.words, end)] == modality_of_[at(document.words, begin)]) {
      ++end;
    }
    return {begin, end};
  }

  const Sweep<Scalar>& sweep_;
  const Settings& settings_;
  Kernels kernels_;
  ModalityIds modality_of_ = modality_ids_of(sweep_.state.vocabulary);
  const ThetaTerms<Scalar>& terms_;
  Padded alpha_;
  Padded cost_;
  Padded least_phi_;
  /// For one block.
  Padded h_;
};

}  // namespace kedge::detail
