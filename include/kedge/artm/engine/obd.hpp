#pragma once

#include <array>
#include <limits>
#include <utility>

#include "kedge/artm/engine/word_counts.hpp"
#include "kedge/core/distributions.hpp"
#include "kedge/core/simd/vector_math.hpp"
#include "kedge/corpus/blocks/collection.hpp"

namespace kedge::detail {

/// For one word, with p = p(t|d,w) = phi_t theta_dt / s_d over some of its documents:
/// logs += n_d ln(1 - p), which is minus infinity if any p reaches 1, and squares += n_d p^2.
struct ObdKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const PickedRows<Scalar>* thetas, const Scalar* phi, const Scalar* counts,
                               const Scalar* inverse_s, double* logs, double* squares) {
    constexpr std::size_t lanes = line_bytes / sizeof(Scalar);
    for (Index col = 0; col < thetas->width; col += Index{lanes}) {
      std::array<Scalar, lanes> log{};
      std::array<Scalar, lanes> square{};
      std::array<Scalar, lanes> largest{};
      for (Index i = 0; i < thetas->count; ++i) {
        const Scalar* theta = thetas->row(i) + col;
        for (std::size_t t = 0; t < lanes; ++t) {
          const Scalar p = (phi + col)[t] * theta[t] * inverse_s[i];
          const auto rest = larger_magnitude(1 - p, least_probability<Scalar>);
          // The second part restores what rounding 1 - p lost.
          log[t] += counts[i] * (vector_log(rest) - (rest - 1 + p) / rest);
          square[t] += counts[i] * p * p;
          largest[t] = larger_magnitude(largest[t], p);
        }
      }
      for (std::size_t t = 0; t < lanes; ++t) {
        const bool is_only_topic = largest[t] >= 1 - 2 * std::numeric_limits<Scalar>::epsilon();
        (logs + col)[t] += is_only_topic ? -std::numeric_limits<double>::infinity() : static_cast<double>(log[t]);
        (squares + col)[t] += static_cast<double>(square[t]);
      }
    }
  }
};

/// The log-likelihood lost if phi_wt were zeroed and its topic renormalised: exact for word w, and to second order
/// for the others. With a and b the kernel's sums and k = phi_wt / (1 - phi_wt), it is
///
///     -a_wt - k (n_t - n_wt) + k^2 (b_t - b_wt) / 2.
template <Real Scalar>
class ObdCosts {
 public:
  ObdCosts(const Execution& execution, const PaddedMatrix<Scalar>& phi)
      : execution_(execution),

        phi_(phi),
        logs_(Matrix<double>::Zero(phi.rows(), phi.stride())),
        squares_(logs_) {}

  void add(const Block<Scalar>& block, const PaddedMatrix<Scalar>& theta, const Scalar* z) {
    const Scalar* block_counts = block.counts().values().data();
    parallel_for(execution_, block.word_tasks(), [&](Range words) {
      std::array<Scalar, run_length> counts{};
      std::array<Scalar, run_length> inverse_s{};
      for (Index i = words.begin; i < words.end; ++i) {
        const Index w = block.word(i);
        const Range all = block.postings(i);
        for (Index first = all.begin; first < all.end; first += run_length) {
          const Range run{first, std::min(all.end, first + run_length)};
          for (std::size_t j = 0; const std::uint32_t position : slice(block.posting_positions(), run)) {
            counts[j] = block_counts[position];
            inverse_s[j++] = z[position] / block_counts[position];
          }
          const PickedRows<Scalar> thetas(theta, slice(block.posting_rows(), run));
          dispatch<ObdKernel, Scalar>(execution_.kernels, &thetas, phi_.data(w), std::as_const(counts).data(),
                                      std::as_const(inverse_s).data(), &logs_(w, 0), &squares_(w, 0));
        }
      }
    });
  }

  /// Once every block has been added.
  [[nodiscard]] Matrix<double> costs(const Collection<Scalar>& corpus, const WordCounts<Scalar>& counts) && {
    corpus.ranks().sum(logs_);
    corpus.ranks().sum(squares_);
    const ModalityIds modality_of = modality_ids_of(corpus.vocabulary());
    const Matrix<double> square_totals = column_sums(squares_, modality_of);
    const Matrix<double> tokens = column_sums(counts.by_word.unpadded(), modality_of);
    Matrix<double> costs(phi_.rows(), phi_.cols());
    for (Index w = 0; w < costs.rows(); ++w) {
      for (Index t = 0; t < costs.cols(); ++t) {
        const auto phi = static_cast<double>(phi_.row(w)[t]);
        const double odds = phi / (1 - phi);
        const double other_tokens = tokens(modality_of[w], t) - static_cast<double>(counts.by_word.row(w)[t]);
        costs(w, t) = phi >= 1 ? std::numeric_limits<double>::infinity()
                               : -logs_(w, t) - odds * other_tokens +
                                     odds * odds * (square_totals(modality_of[w], t) - squares_(w, t)) / 2;
      }
    }
    return costs;
  }

 private:
  static constexpr Index run_length = 128;

  Execution execution_;

  const PaddedMatrix<Scalar>& phi_;
  Matrix<double> logs_;
  Matrix<double> squares_;
};

}  // namespace kedge::detail
