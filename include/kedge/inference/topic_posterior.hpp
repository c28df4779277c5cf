#pragma once

// Where a document has one topic, its theta is p(t | d), which is in proportion to p(t) times the product over its
// tokens of phi_wt. Training and inference both sum that product's logarithms here.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

#include "kedge/core/simd/vector_kernels.hpp"
#include "kedge/inference/document_em.hpp"
#include "kedge/inference/likelihood.hpp"

namespace kedge::detail {

/// max(row - times * removed, floor) for each topic. The pointers are to padded rows.
template <Real Scalar>
struct Factor {
  const Scalar* row;
  const Scalar* removed;
  Scalar times;
  const Scalar* floor;
};

struct AddLogsKernel {
  /// sums += power * ln(factor)
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const Factor<Scalar>* given, Scalar power, Index width, Scalar* sums) {
    using Vector = typename Simd::Vector;
    constexpr Index line = PaddedMatrix<Scalar>::line;
    const Factor<Scalar> factor = *given;
    const Vector least = Vector{} + static_cast<Scalar>(probability_floor);
    for (Index first = 0; first < width; first += line) {
      alignas(line_bytes) std::array<Scalar, to_size(line)> logs;  // NOLINT(*-member-init): written before it is read
      KEDGE_UNROLL
      for (Index k = 0; k < line; k += Simd::lanes) {
        Vector value = Simd::at(factor.row + first + k) - factor.times * Simd::at(factor.removed + first + k);
        Simd::raise(value, Simd::at(factor.floor + first + k));
        Simd::raise(value, least);
        Simd::at(logs.data() + k) = value;
      }
      for (Scalar& entry : logs) {
        entry = vector_log(entry);
      }
      KEDGE_UNROLL
      for (Index k = 0; k < line; k += Simd::lanes) {
        Simd::at(sums + first + k) += power * Simd::at(logs.data() + k);
      }
    }
  }
};

struct SoftmaxKernel {
  /// out = e^(sharpness * scores) over its sum, whose logarithm goes to `log_sum`. `is_topic` is 0 in the padding, and
  /// otherwise 1.
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const Scalar* scores, const Scalar* is_topic, Scalar sharpness, Index width, Scalar* out,
                               double* log_sum) {
    using Vector = typename Simd::Vector;
    Vector peaks = Vector{} + scores[0];
    for (Index k = 0; k < width; k += Simd::lanes) {
      Simd::at(out + k) = Simd::at(is_topic + k) * Simd::at(scores + k) + (1 - Simd::at(is_topic + k)) * scores[0];
      Simd::raise(peaks, Simd::at(out + k));
    }
    const Scalar peak = Simd::largest(peaks);
    Vector sums{};
    for (Index k = 0; k < width; k += Simd::lanes) {
      Vector part = sharpness * (Simd::at(out + k) - peak);
      Simd::raise(part, Vector{} - 80);
      vector_exp<Scalar>(part);
      sums += Simd::at(out + k) = part * Simd::at(is_topic + k);
    }
    const Scalar sum = Simd::sum(sums);
    for (Index k = 0; k < width; k += Simd::lanes) {
      Simd::at(out + k) *= 1 / sum;
    }
    *log_sum = static_cast<double>(sharpness * peak + std::log(sum));
  }
};

/// p(t | d) for one document after another. It allocates only when it is made, and serves one thread.
template <Real Scalar>
class TopicPosterior {
 public:
  TopicPosterior(Kernels kernels, Index topics, const ThetaTerms<Scalar>& terms)
      : kernels_(kernels), terms_(terms), rows_(row_count, topics) {
    std::fill_n(rows_.data(ones_row), topics, Scalar{1});
  }

  [[nodiscard]] const Scalar* zeros() const { return rows_.data(zeros_row); }
  [[nodiscard]] const Scalar* ones() const { return rows_.data(ones_row); }
  /// A padded row.
  [[nodiscard]] const Scalar* theta() const { return rows_.data(theta_row); }

  void start() { rows_.set_zero({scores_row, scores_row + 1}); }

  /// No factor is less than `probability_floor`, so one word cannot rule out every topic.
  void multiply_by(const Factor<Scalar>& factor, Scalar power) {
    dispatch<AddLogsKernel, Scalar>(kernels_, &factor, power, rows_.stride(), rows_.data(scores_row));
  }
  void multiply_by(const Scalar* row, Scalar power) { multiply_by({row, zeros(), 0, zeros()}, power); }

  /// Sets theta in proportion to the product to this power, and returns the logarithm of what it divided by.
  double normalise(Scalar sharpness = 1) {
    double log_sum = 0;
    dispatch<SoftmaxKernel, Scalar>(kernels_, std::as_const(rows_).data(scores_row), ones(), sharpness, rows_.stride(),
                                    rows_.data(theta_row), &log_sum);
    return log_sum;
  }

  /// One M-step on n_td = tokens * theta. If the terms leave nothing positive, it drops them and returns false.
  bool regularize(Scalar tokens, Index document) {
    if (tokens < least_sum<Scalar> || (!terms_.has_functors() && terms_.prior == nullptr)) {
      return true;
    }
    const PaddedMatrix<Scalar>& rows = rows_;
    rows_.set_zero({counts_row, row_count});
    add_multiple(kernels_, tokens, theta(), rows.stride(), rows_.data(counts_row));
    terms_.add({rows.row(theta_row), rows.row(counts_row), tokens, document, 1}, rows_.row(term_row),
               rows_.row(term_row));
    const auto sum = normalise_sum(kernels_, rows.data(counts_row), rows.data(term_row), rows.stride(),
                                   least_sum<Scalar>, rows_.data(term_row));
    require(std::isfinite(sum), "the regularizers of Theta overflowed in pass ", terms_.pass);
    if (sum >= least_sum<Scalar>) {
      rows_.copy_row(theta_row, rows, term_row);
    }
    return sum >= least_sum<Scalar>;
  }

 private:
  enum : std::uint8_t { zeros_row, ones_row, scores_row, theta_row, counts_row, term_row, row_count };

  Kernels kernels_;
  ThetaTerms<Scalar> terms_;
  PaddedMatrix<Scalar> rows_;
};

}  // namespace kedge::detail
