#pragma once

// What the rules that leave tokens out have in common.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "kedge/artm/engine/rule.hpp"
#include "kedge/artm/rules/leave_out_kernel.hpp"

namespace kedge::detail {

struct LeaveOutSettings {
  /// For each modality, the most of a non-zero's count that is left out of its document.
  std::vector<double> tokens{};
  /// How many times its count is left out of Phi. Below 0, it is put in.
  double word_share = 0;
  /// Updates of each document.
  int steps = 1;
  /// A topic that sparsing takes from a document gets none of its tokens. It needs a `word_share` of 0.
  bool keeps_zeros = false;
  /// What is kept of a document moves so many times as far as a pass says.
  double overshoot = 1;
};

/// The rows of K numbers that a thread needs for one document at a time. It sums `uses` over them.
template <Real Scalar>
struct DocumentScratch : PaddedMatrix<Scalar> {
  enum : std::uint8_t { zeros, kept, uses, counts, theta, unused_sums, general, prior, row_count };

  explicit DocumentScratch(Index topics) : PaddedMatrix<Scalar>(row_count, topics) {}
};

/// A document's weights are h = alpha + what is kept of it, where alpha is the phase's least prior on Theta. Without
/// regularizers that is n_td. With a prior p and other terms r,
///
///     h = max(n_td + r + min(p, 0), 0) + max(p, alpha),
///
/// so alpha neither cancels a sparsing nor adds to a larger smoothing.
template <Real Scalar>
class LeaveOutTerms {
 public:
  using Scratch = DocumentScratch<Scalar>;

  LeaveOutTerms(const Sweep<Scalar>& sweep, const LeaveOutSettings& settings)
      : settings_(settings),
        terms_(sweep.terms),
        kernels_(sweep.execution.kernels),
        modality_of_(modality_ids_of(sweep.state.vocabulary)),
        alpha_(sweep.least_theta),
        cost_(modality_of_.count, alpha_.cols()),
        least_phi_(cost_) {
    const Matrix<double> inverse_sizes = safe_inverse<Scalar>(sweep.state.sizes);
    for (Index m = 0; m < cost_.rows(); ++m) {
      for (Index t = 0; t < cost_.cols(); ++t) {
        cost_(m, t) = static_cast<Scalar>(settings.word_share * inverse_sizes(m, t));
        least_phi_(m, t) =
            settings.word_share > 0 ? static_cast<Scalar>(sweep.least_phi(m, t) * inverse_sizes(m, t)) : 0;
      }
    }
  }

  /// As one row.
  [[nodiscard]] const PaddedMatrix<Scalar>& alpha() const { return alpha_; }
  [[nodiscard]] const ModalityIds& modality_of() const { return modality_of_; }
  [[nodiscard]] bool has_regularizers() const { return terms_.has_functors() || terms_.prior != nullptr; }

  /// A new document has only the prior, of which nothing can be taken.
  [[nodiscard]] bool leaves_nothing_out(bool is_new) const {
    return settings_.word_share == 0 && (is_new || std::ranges::max(settings_.tokens) == 0);
  }

  [[nodiscard]] LeftOut<Scalar> left_out_in(Index modality) const {
    return {settings_.word_share != 0 ? cost_.data(modality) : nullptr, least_phi_.data(modality), alpha_.data(),
            static_cast<Scalar>(at(settings_.tokens, modality))};
  }

  [[nodiscard]] Range run_of_one_modality(const Document<Scalar>& document, Index begin) const {
    Index end = modality_of_.count == 1 ? document.size() : begin + 1;
    while (end < document.size() && modality_of_[at(document.words, end)] == modality_of_[at(document.words, begin)]) {
      ++end;
    }
    return {begin, end};
  }

  /// Writes h - alpha from the rows of counts and theta. If the terms leave nothing positive, it drops them and
  /// returns false.
  bool regularize(Index id, int step, Scratch& rows, RowView<Scalar> kept,
                  std::span<const Scalar> prior_factors = {}) const {
    const auto counts = std::as_const(rows).row(Scratch::counts);
    const Scalar tokens = counts.sum();
    if (terms_.m_step != MStep::standard && tokens >= least_sum<Scalar>) {
      rows.row(Scratch::theta) = counts / tokens;
    }
    rows.set_zero({Scratch::general, Scratch::row_count});
    terms_.add({std::as_const(rows).row(Scratch::theta), counts, tokens, id, step, prior_factors},
               rows.row(Scratch::general), rows.row(Scratch::prior));

    Scalar sum = 0;
    for (Index t = 0; t < kept.size(); ++t) {
      const Scalar prior = rows(Scratch::prior, t);
      const Scalar left = std::max(counts[t] + rows(Scratch::general, t) + std::min(prior, Scalar{0}), Scalar{0});
      sum += left + std::max(prior, Scalar{0});
      const Scalar alpha = prior_factors.empty() ? alpha_(0, t) : alpha_(0, t) * at(prior_factors, t);
      kept[t] = left + std::max(prior - alpha, Scalar{0});
    }
    require(std::isfinite(sum), "the regularizers of Theta overflowed in pass ", terms_.pass);
    if (sum < least_sum<Scalar>) {
      kept = counts;
      rows.set_zero({Scratch::prior, Scratch::row_count});
    }
    return sum >= least_sum<Scalar>;
  }

  /// After `regularize`: whether the topic is to get none of the document's tokens.
  [[nodiscard]] bool is_barred(Index topic, const Scalar* kept, const Scratch& rows) const {
    return settings_.keeps_zeros && kept[topic] == 0 && rows(Scratch::prior, topic) < 0;
  }

  [[nodiscard]] bool overshoots(const DocumentTask<Scalar>& task) const {
    return settings_.overshoot != 1 && task.is_kept();
  }

  /// It keeps the sum, or the left-out perplexity would not compare from pass to pass.
  void overshoot(const Scalar* last, Scalar* kept, Scratch& rows) const {
    const Scalar sum = sum_of(kept, rows);
    overshoot_rows(kernels_, kept, last, 1, alpha_.stride(), static_cast<Scalar>(settings_.overshoot),
                   rows.data(Scratch::unused_sums));
    add_multiple(kernels_, safe_ratio(sum, sum_of(kept, rows)) - 1, kept, alpha_.stride(), kept);
  }

  [[nodiscard]] Scalar sum_of(Scalar* row, const Scratch& rows) const {
    return add_entries(kernels_, row, rows.data(Scratch::zeros), alpha_.stride(), row);
  }

  /// Adds a document to the row of uses, and leaves n_td + alpha in `h`.
  void count_uses(const Scalar* n_td, Scalar* h, Scratch& rows, const Scalar* own_alpha = nullptr) const {
    add_entries(kernels_, n_td, own_alpha != nullptr ? own_alpha : alpha_.data(), alpha_.stride(), h);
    add_ratios(kernels_, n_td, h, alpha_.stride(), rows.data(Scratch::uses));
  }

  /// `update(row, out)` writes each non-zero's p(w|d) and its sum with the non-zero left out, calls `count_uses` on
  /// `rows`, and returns whether the regularizers emptied the document.
  [[nodiscard]] SweepTotals update_documents(const DocumentTask<Scalar>& task, const Scratch& rows,
                                             FunctionRef<bool(Index, Normalisers<Scalar>)> update) const {
    const Counts<Scalar>& counts = task.block.counts();
    const Range nonzeros = task.nonzeros();
    std::vector<Scalar> ordinary(to_size(nonzeros.size()));
    std::vector<Scalar> left_out(ordinary.size());
    SweepTotals totals;
    for (Index row = task.rows.begin; row < task.rows.end; ++row) {
      const Index first = counts.offset(row) - nonzeros.begin;
      const bool is_emptied = update(row, {ordinary.data() + first, left_out.data() + first});
      totals.emptied_documents += is_emptied && counts.document(row).size() > 0 ? 1 : 0;
    }

    const auto values = slice(counts.values(), nonzeros);
    totals.likelihood = likelihood_of(kernels_, values, ordinary.data());
    totals.watched = likelihood_of(kernels_, values, left_out.data()).log;
    // About alpha_t times the documents that use the topic, which is the numerator of Minka's fixed point.
    totals.prior_uses.resize(alpha_.cols());
    for (Index t = 0; t < alpha_.cols(); ++t) {
      totals.prior_uses[t] = static_cast<double>(rows(Scratch::uses, t) * alpha_(0, t));
    }
    return totals;
  }

 private:
  const LeaveOutSettings& settings_;
  const ThetaTerms<Scalar>& terms_;
  Kernels kernels_;
  ModalityIds modality_of_;
  PaddedMatrix<Scalar> alpha_;
  PaddedMatrix<Scalar> cost_;
  PaddedMatrix<Scalar> least_phi_;
};

}  // namespace kedge::detail
