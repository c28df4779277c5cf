#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>

#include "kedge/artm/engine/rule.hpp"

namespace kedge::detail {

/// A document's weights in leave-out EM, h = alpha + what is kept of it, where alpha is the phase's least prior on
/// Theta. Without regularizers what is kept is n_td. With a prior p and other terms r,
///
///     h = max(n_td + r + min(p, 0), -l) + max(p, alpha),
///
/// where l is the part of alpha that was learned. So sparsing can take that part, and the rest neither cancels a
/// sparsing nor adds to a larger smoothing. A thread has one, for a document at a time.
template <Real Scalar>
class DocumentWeights {
 public:
  DocumentWeights(const Sweep<Scalar>& sweep, const PaddedMatrix<Scalar>& alpha, bool will_bar)
      : sweep_(sweep), usual_alpha_(alpha), will_bar_(will_bar), rows_(row_count, alpha.cols()) {
    set_alpha({});
  }

  [[nodiscard]] bool has_terms() const { return sweep_.terms.has_functors() || sweep_.terms.prior != nullptr; }

  /// Goes on to the document with this number.
  void begin(Index id) {
    id_ = id;
    is_emptied_ = false;
    if (sweep_.factors != nullptr) {
      set_alpha(sweep_.prior_factors(id));
    }
  }

  [[nodiscard]] Scalar* h() { return rows_.data(weights_row); }
  [[nodiscard]] Scalar sum() const { return sum_; }
  [[nodiscard]] Scalar least_alpha() const { return least_alpha_; }
  /// Whether the regularizers left nothing positive, and were dropped.
  [[nodiscard]] bool is_emptied() const { return is_emptied_; }

  /// n_td, for the caller to add to.
  [[nodiscard]] Scalar* zeroed_counts() {
    rows_.set_zero({counts_row, counts_row + 1});
    return rows_.data(counts_row);
  }
  [[nodiscard]] const Scalar* counts() const { return rows_.data(counts_row); }
  /// After `weigh_counts`.
  [[nodiscard]] const Scalar* kept() const { return has_terms() ? rows_.data(kept_row) : counts(); }

  /// Makes h from what was kept.
  void weigh(const Scalar* kept) {
    sum_ = add_entries(sweep_.execution.kernels, kept, rows_.data(alpha_row), rows_.stride(), h());
  }

  /// Makes h from the counts and the regularizers.
  void weigh_counts(int step) {
    if (has_terms()) {
      regularize(step);
    }
    weigh(kept());
  }

  /// After that, takes from h the topics that sparsing has taken from the document.
  void bar_sparsed() {
    for (Index t = 0; t < rows_.cols(); ++t) {
      if (rows_(kept_row, t) <= 0 && rows_(prior_row, t) < 0) {
        sum_ -= std::exchange(h()[t], 0);
      }
    }
  }

  /// What steps add to h between these two calls counts as gained.
  void begin_moves() {
    add_multiple(sweep_.execution.kernels, Scalar{-1}, h(), rows_.stride(), rows_.data(gained_row));
  }
  void end_moves() { add_multiple(sweep_.execution.kernels, Scalar{1}, h(), rows_.stride(), rows_.data(gained_row)); }

  /// Over all the documents so far.
  [[nodiscard]] Row<double> gained() const { return rows_.row(gained_row).template cast<double>(); }

 private:
  enum : std::uint8_t {
    gained_row,
    alpha_row,
    weights_row,
    counts_row,
    kept_row,
    theta_row,
    general_row,
    prior_row,
    row_count
  };

  void set_alpha(std::span<const Scalar> factors) {
    Scalar* alpha = rows_.data(alpha_row);
    for (Index t = 0; t < rows_.cols(); ++t) {
      alpha[t] = usual_alpha_(0, t) * (factors.empty() ? 1 : at(factors, t));
    }
    least_alpha_ = *std::min_element(alpha, alpha + rows_.cols());
  }

  void regularize(int step) {
    const ThetaTerms<Scalar>& terms = sweep_.terms;
    // A share that has overshot to zero stands for a small one. Terms that follow the count must see that too.
    for (Index t = 0; will_bar_ && t < rows_.cols(); ++t) {
      rows_(counts_row, t) = std::max(rows_(counts_row, t), least_alpha_ / 1000);
    }
    const auto counts = std::as_const(rows_).row(counts_row);
    const Scalar tokens = counts.sum();
    const bool is_from_counts = terms.m_step != MStep::standard && tokens >= least_sum<Scalar>;
    for (Index t = 0; t < rows_.cols(); ++t) {
      rows_(theta_row, t) = is_from_counts ? counts[t] / tokens : std::max(h()[t], Scalar{0}) / sum_;
    }
    rows_.set_zero({general_row, row_count});
    terms.add({std::as_const(rows_).row(theta_row), counts, tokens, id_, step, sweep_.prior_factors(id_)},
              rows_.row(general_row), rows_.row(prior_row));

    Scalar sum = 0;
    for (Index t = 0; t < rows_.cols(); ++t) {
      const Scalar prior = rows_(prior_row, t);
      const Scalar alpha = rows_(alpha_row, t);
      const Scalar learned = alpha * static_cast<Scalar>(1 - sweep_.theta_floor[t] / sweep_.least_theta[t]);
      const Scalar left = std::max(counts[t] + rows_(general_row, t) + std::min(prior, Scalar{0}), -learned);
      sum += std::max(left, Scalar{0}) + std::max(prior, Scalar{0});
      rows_(kept_row, t) = left + std::max(prior - alpha, Scalar{0});
    }
    require(std::isfinite(sum), "the regularizers of Theta overflowed in pass ", terms.pass);
    is_emptied_ = sum < least_sum<Scalar>;
    if (is_emptied_) {
      rows_.copy_row(kept_row, rows_, counts_row);
      rows_.set_zero({prior_row, row_count});
    }
  }

  const Sweep<Scalar>& sweep_;
  const PaddedMatrix<Scalar>& usual_alpha_;
  bool will_bar_;
  PaddedMatrix<Scalar> rows_;
  Index id_ = 0;
  Scalar sum_ = 0;
  Scalar least_alpha_ = 0;
  bool is_emptied_ = false;
};

}  // namespace kedge::detail
