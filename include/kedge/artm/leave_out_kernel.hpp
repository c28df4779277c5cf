#pragma once

// Shares out non-zeros among the topics as if each were new. With c its count, h = n_td + alpha_t and q the ordinary
// p(t | d, w), which is phi h over its sum,
//
//     p(t | d, w) is proportional to max(phi - c q * cost, least phi) * max(h - min(c, token) q, alpha).
//
// This has no matrix form, so both phases of a pass work it out: one with a document's h and its words' rows of Phi,
// and the other with a word's row and its documents' h.

#include <algorithm>
#include <array>

#include "kedge/core/row_kernels.hpp"

namespace kedge::detail {

/// What is left out of one modality's non-zeros. The pointers are to padded rows.
template <Real Scalar>
struct LeftOut {
  /// What a count in a topic adds to its word's phi. Null leaves nothing out of Phi.
  const Scalar* cost;
  const Scalar* least_phi;
  const Scalar* alpha;
  /// The weight of one token. At 0 nothing is left out of the document.
  Scalar token;
};

/// Where the sums over topics go, one for each non-zero: those of phi h, and those with the non-zero left out.
template <Real Scalar>
struct Normalisers {
  Scalar* ordinary = nullptr;
  Scalar* left_out = nullptr;
};

/// Rows are taken so many at a time, and `scratch` has as many.
inline constexpr Index leave_out_run = 16;

template <bool PicksWords, bool FromPhi>
struct LeaveOutKernel {
  /// sum += counts[i] * p(t | d, w) over the picked rows, each paired with `fixed`.
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const PickedRows<Scalar>* all_rows, const Scalar* fixed, const Scalar* counts,
                               const LeftOut<Scalar>* terms, Scalar* scratch, Normalisers<Scalar> out, Scalar* sum) {
    const LeftOut<Scalar> left = *terms;
    const Index width = all_rows->width;
    // Each stage runs over independent rows, so that none waits for a sum across a vector or a division.
    for (Index first = 0; first < all_rows->count; first += leave_out_run) {
      const PickedRows<Scalar> rows = all_rows->part(first, first + leave_out_run);
      std::array<Scalar, leave_out_run> factors;  // NOLINT(*-member-init): written before it is read
      for (Index i = 0; i < rows.count; ++i) {
        const Scalar ordinary = dot<Simd>(rows, i, fixed);
        at(factors, i) = safe_ratio(Scalar{1}, ordinary);
        if constexpr (PicksWords) {
          out.ordinary[first + i] = ordinary;
        }
      }
      for (Index i = 0; i < rows.count; ++i) {
        rows.template fetch<Simd>(i + leave_out_run);
        const Scalar count = counts[first + i];
        const Scalar total =
            weigh<Simd>(PicksWords ? rows.row(i) : fixed, PicksWords ? fixed : rows.row(i), width, left,
                        count * at(factors, i), std::min(count, left.token) * at(factors, i), scratch + i * width);
        at(factors, i) = safe_ratio(count, total);
        if constexpr (PicksWords) {
          out.left_out[first + i] = total;
        }
      }
      for (Index k = 0; k < width; k += Simd::lanes) {
        typename Simd::Vector part{};
        for (Index i = 0; i < rows.count; ++i) {
          part += at(factors, i) * Simd::at(scratch + i * width + k);
        }
        Simd::at(sum + k) += part;
      }
    }
  }

 private:
  template <class Simd, Real Scalar>
  KEDGE_INLINE static Scalar dot(const PickedRows<Scalar>& rows, Index i, const Scalar* fixed) {
    const Scalar* row = rows.row(i);
    typename Simd::Vector sums{};
    for (Index k = 0; k < rows.width; k += Simd::lanes) {
      sums += Simd::at(row + k) * Simd::at(fixed + k);
    }
    return Simd::sum(sums);
  }

  /// Writes the topics' weights, and returns their sum.
  template <class Simd, Real Scalar>
  KEDGE_INLINE static Scalar weigh(const Scalar* phi, const Scalar* h, Index width, const LeftOut<Scalar>& left,
                                   Scalar from_word, Scalar from_document, Scalar* weights) {
    using Vector = typename Simd::Vector;
    Vector sums{};
    for (Index k = 0; k < width; k += Simd::lanes) {
      Vector word = Simd::at(phi + k);
      Vector document = Simd::at(h + k);
      const Vector joint = word * document;
      if constexpr (FromPhi) {
        word -= joint * Simd::at(left.cost + k) * from_word;
        Simd::raise(word, Simd::at(left.least_phi + k));
      }
      document -= joint * from_document;
      Simd::raise(document, Simd::at(left.alpha + k));
      const Vector weight = word * document;
      sums += weight;
      Simd::at(weights + k) = weight;
    }
    return Simd::sum(sums);
  }
};

template <bool PicksWords, Real Scalar>
void add_left_out(Kernels kernels, const PickedRows<Scalar>& rows, const Scalar* fixed, const Scalar* counts,
                  const LeftOut<Scalar>& left, PaddedMatrix<Scalar>& scratch, Normalisers<Scalar> out, Scalar* sum) {
  if (left.cost != nullptr) {
    dispatch<LeaveOutKernel<PicksWords, true>, Scalar>(kernels, &rows, fixed, counts, &left, scratch.data(), out, sum);
  } else {
    dispatch<LeaveOutKernel<PicksWords, false>, Scalar>(kernels, &rows, fixed, counts, &left, scratch.data(), out, sum);
  }
}

}  // namespace kedge::detail
