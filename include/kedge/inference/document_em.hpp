#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>

#include "kedge/core/simd/row_kernels.hpp"
#include "kedge/core/simd/sweep_kernels.hpp"
#include "kedge/corpus/document.hpp"
#include "kedge/inference/loss_function.hpp"
#include "kedge/inference/theta_terms.hpp"

namespace kedge::detail {

/// A sum of weights below this counts as zero: its reciprocal would not be safe.
template <Real Scalar>
inline constexpr Scalar least_sum = std::numeric_limits<Scalar>::min() * 1024;

template <Real Scalar>
void flush_below(double threshold, std::span<Scalar> numbers) {
  if (threshold > 0) {
    for (Scalar& number : numbers) {
      number = number < static_cast<Scalar>(threshold) ? 0 : number;
    }
  }
}

/// EM on one document's theta with Phi fixed, for plain training and inference alike.
/// It allocates only when it is made, and serves one thread.
template <Real Scalar>
class DocumentEm {
 public:
  DocumentEm(Kernels kernels, const PaddedMatrix<Scalar>& phi, const ThetaTerms<Scalar>& terms)
      : kernels_(kernels), phi_(&phi), terms_(terms), rows_(row_count, phi.cols()) {}

  /// Takes up a document, with a uniform theta. `following` is as in `PickedRows`.
  void start(const Document<Scalar>& document, Index id, Index following = 0,
             std::span<const Scalar> prior_factors = {}) {
    prior_factors_ = prior_factors;
    document_ = document;
    following_ = following;
    id_ = id;
    step_ = 0;
    gradient_is_linear_ = false;
    is_cached_ = false;
    theta().setConstant(1 / static_cast<Scalar>(phi_->cols()));
  }

  [[nodiscard]] RowView<Scalar> theta() { return rows_.row(theta_row); }

  [[nodiscard]] RowView<const Scalar> counts() const { return rows_.row(counts_row); }

  /// A padded row, for another E-step than `expect` to write n_td to.
  [[nodiscard]] Scalar* counts_to_fill() { return rows_.data(counts_row); }

  /// n_td = theta_t * sum over w of Z_dw phi_wt. Where they are given, `s` and `z` get a number for each non-zero,
  /// except that the fast step has no s.
  void expect(const LossFunction<Scalar>& loss, Scalar* s = nullptr, Scalar* z = nullptr) {
    if (loss.kind == LossKind::fast) {
      sum_without_normaliser(z);
    } else {
      sum_with_normaliser(loss, s, z);
    }
    multiply_entries(kernels_, rows_.data(theta_row), rows_.data(gradient_row), rows_.stride(), rows_.data(counts_row));
    is_cached_ = document_.size() <= run_length;
    if (loss.kind != LossKind::log) {
      // Only the logarithm's counts add up to the tokens, which is the scale that regularizers are set on.
      auto n_td = rows_.row(counts_row);
      const Scalar sum = n_td.sum();
      require(std::isfinite(sum), loss.name, " gave NaN or infinity in pass ", terms_.pass);
      if (sum >= least_sum<Scalar>) {
        n_td = n_td / sum * static_cast<Scalar>(document_.tokens());
      }
    }
  }

  /// theta = normalise(n_td + r_td), with negative entries as zeros. Returns the sum that it divided by. If nothing
  /// is positive, it returns 0 and leaves out r_td.
  Scalar maximise() {
    regularize();
    const auto sum = normalise_sum(kernels_, rows_.data(counts_row), rows_.data(term_row), rows_.stride(),
                                   least_sum<Scalar>, rows_.data(theta_row));
    require(std::isfinite(sum), "the regularizers of Theta overflowed in pass ", terms_.pass);
    if (sum < least_sum<Scalar>) {
      normalise_counts();
      return 0;
    }
    return sum;
  }

  /// The padded row that every M-step adds, if there are no functors.
  [[nodiscard]] const Scalar* constant_term() {
    regularize();
    return rows_.data(term_row);
  }

  /// theta = normalise(n_td). Returns their sum, or 0 with a uniform theta if they are all zero.
  Scalar normalise_counts() { return normalise_counts_into(theta()); }

  /// The derivative of L + R in theta, after an E-step. It needs the standard M-step.
  RowView<const Scalar> objective_gradient() {
    regularize();
    for (Index t = 0; t < rows_.cols(); ++t) {
      const Scalar share = rows_(theta_row, t);
      rows_(term_row, t) =
          rows_(gradient_row, t) + (share > least_probability<Scalar> ? rows_(term_row, t) / share : 0);
    }
    return std::as_const(rows_).row(term_row);
  }

  /// Whether the last E-step gave any token to any topic.
  [[nodiscard]] bool explains_tokens() const { return counts().sum() >= least_sum<Scalar>; }

 private:
  enum : std::uint8_t { theta_row, gradient_row, counts_row, term_row, estimate_row, prior_row, row_count };
  static constexpr Index run_length = 256;

  [[nodiscard]] PickedRows<Scalar> phi_rows() const {
    const PickedRows<Scalar> rows(*phi_, document_.words, following_);
    return is_cached_ ? rows.cached() : rows;
  }

  void sum_with_normaliser(const LossFunction<Scalar>& loss, Scalar* all_s, Scalar* all_z) {
    gradient_is_linear_ = false;
    rows_.set_zero({gradient_row, gradient_row + 1});
    for (Index first = 0; first < document_.size(); first += run_length) {
      const PickedRows<Scalar> words = phi_rows().part(first, first + run_length);
      const std::span<const Scalar> n_dw = slice(document_.counts, {first, first + words.count});
      Scalar* s = all_s != nullptr ? all_s + first : s_.data();
      Scalar* z = all_z != nullptr ? all_z + first : z_.data();
      if (loss.kind == LossKind::log) {
        add_rows_by_ratio(kernels_, words, n_dw.data(), rows_.data(theta_row), s, z, rows_.data(gradient_row));
      } else {
        dot_rows(kernels_, words, rows_.data(theta_row), s);
        loss.weigh(n_dw, s, z);
        add_rows(kernels_, words.cached(), z, rows_.data(gradient_row));
      }
    }
  }

  // With Z = N the sum does not depend on theta, so fast steps after the first cost O(K).
  void sum_without_normaliser(Scalar* z) {
    if (!gradient_is_linear_) {
      rows_.set_zero({gradient_row, gradient_row + 1});
      add_rows(kernels_, phi_rows(), document_.counts.data(), rows_.data(gradient_row));
      gradient_is_linear_ = true;
    }
    if (z != nullptr) {
      std::ranges::copy(document_.counts, z);
    }
  }

  [[nodiscard]] Scalar normalise_counts_into(RowView<Scalar> out) const {
    const Scalar sum = counts().sum();
    if (sum < least_sum<Scalar>) {
      out.setConstant(1 / static_cast<Scalar>(out.size()));
      return 0;
    }
    out = counts() / sum;
    return sum;
  }

  void regularize() {
    auto term = rows_.row(term_row);
    term.setZero();
    const bool is_at_counts = terms_.m_step != MStep::standard && terms_.has_functors();
    const Scalar tokens = is_at_counts ? normalise_counts_into(rows_.row(estimate_row)) : 0;
    const auto point = std::as_const(rows_).row(is_at_counts ? estimate_row : theta_row);
    const bool is_scaled = !prior_factors_.empty();
    if (is_scaled) {
      rows_.set_zero({prior_row, prior_row + 1});
    }
    terms_.add({point, counts(), tokens, id_, ++step_, prior_factors_}, term, is_scaled ? rows_.row(prior_row) : term);
    if (is_scaled) {
      add_entries(kernels_, term.data(), rows_.data(prior_row), rows_.stride(), term.data());
    }
  }

  Kernels kernels_;
  const PaddedMatrix<Scalar>* phi_;
  ThetaTerms<Scalar> terms_;
  PaddedMatrix<Scalar> rows_;
  std::array<Scalar, run_length> s_{};
  std::array<Scalar, run_length> z_{};
  Document<Scalar> document_;
  std::span<const Scalar> prior_factors_;
  Index following_ = 0;
  Index id_ = 0;
  int step_ = 0;
  bool gradient_is_linear_ = false;
  bool is_cached_ = false;
};

}  // namespace kedge::detail
