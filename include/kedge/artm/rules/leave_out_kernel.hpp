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

#include "kedge/core/simd/row_kernels.hpp"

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
  /// With `HasOwnAlpha` the picked rows are documents, and this has the alpha of each, by its id.
  const Scalar* const* alpha_of = nullptr;
};

/// Where the sums over topics go, one for each non-zero: those of phi h, and those with the non-zero left out.
template <Real Scalar>
struct Normalisers {
  Scalar* ordinary = nullptr;
  Scalar* left_out = nullptr;
};

/// Rows are taken so many at a time, and `scratch` has as many.
inline constexpr Index leave_out_run = 16;

template <bool PicksWords, bool FromPhi, bool HasOwnAlpha = false>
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
      const Index groups = (rows.count + group_size - 1) / group_size;
      std::array<Group<Scalar>, leave_out_run / group_size> run;  // NOLINT(*-member-init): written before it is read
      for (Index g = 0; g < groups; ++g) {
        take(rows, counts + first, g * group_size, at(run, g));
        dot<Simd>(fixed, width, at(run, g));
      }
      for (Index g = 0; g < groups; ++g) {
        fetch_ahead<Simd>(rows, g * group_size);
        if constexpr (HasOwnAlpha) {
          take_alphas(rows, left, g * group_size, at(run, g));
        }
        weigh<Simd>(fixed, width, left, at(run, g), scratch + g * group_size * width);
      }
      for (Index g = 0; g < groups; ++g) {
        add<Simd>(at(run, g), scratch + g * group_size * width, width, sum);
      }
      for (Index i = 0; PicksWords && i < rows.count; ++i) {
        out.ordinary[first + i] = at(at(run, i / group_size).ordinary, i % group_size);
        out.left_out[first + i] = at(at(run, i / group_size).left_out, i % group_size);
      }
    }
  }

 private:
  /// Loads bound the speed, so rows go in groups that share those of everything else.
  static constexpr Index group_size = 4;

  template <class T>
  using PerRow = std::array<T, group_size>;

  template <Real Scalar>
  struct Group {
    PerRow<const Scalar*> rows;
    PerRow<Scalar> counts;
    PerRow<Scalar> ordinary;
    PerRow<Scalar> left_out;
    [[no_unique_address]] std::array<const Scalar*, HasOwnAlpha ? group_size : 0> alphas;
  };

  /// A group that hangs over the end repeats the last row, with no count.
  template <Real Scalar>
  KEDGE_INLINE static void take(const PickedRows<Scalar>& rows, const Scalar* counts, Index first,
                                Group<Scalar>& group) {
    KEDGE_UNROLL
    for (Index i = 0; i < group_size; ++i) {
      const Index row = std::min(first + i, rows.count - 1);
      at(group.rows, i) = rows.row(row);
      at(group.counts, i) = counts[row] * static_cast<Scalar>(static_cast<int>(row == first + i));
    }
  }

  template <Real Scalar>
  KEDGE_INLINE static void take_alphas(const PickedRows<Scalar>& rows, const LeftOut<Scalar>& left, Index first,
                                       Group<Scalar>& group) {
    KEDGE_UNROLL
    for (Index i = 0; i < group_size; ++i) {
      at(group.alphas, i) = left.alpha_of[rows.ids[std::min(first + i, rows.count - 1)]];
    }
  }

  template <class Simd, Real Scalar>
  KEDGE_INLINE static void fetch_ahead(const PickedRows<Scalar>& rows, Index first) {
    KEDGE_UNROLL
    for (Index i = 0; i < group_size; ++i) {
      rows.template fetch<Simd>(first + i + leave_out_run);
    }
  }

  template <class Simd, Real Scalar>
  KEDGE_INLINE static void dot(const Scalar* fixed, Index width, Group<Scalar>& group) {
    PerRow<typename Simd::Vector> sums{};
    for (Index k = 0; k < width; k += Simd::lanes) {
      KEDGE_UNROLL
      for (Index i = 0; i < group_size; ++i) {
        sums[to_size(i)] += Simd::at(at(group.rows, i) + k) * Simd::at(fixed + k);
      }
    }
    KEDGE_UNROLL
    for (Index i = 0; i < group_size; ++i) {
      at(group.ordinary, i) = Simd::sum(sums[to_size(i)]);
    }
  }

  /// Writes each row's weights of the topics, and their sum.
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void weigh(const Scalar* fixed, Index width, const LeftOut<Scalar>& left, Group<Scalar>& group,
                                 Scalar* weights) {
    using Vector = typename Simd::Vector;
    const PerRow<const Scalar*> rows = group.rows;
    PerRow<Scalar> from_word{};
    PerRow<Scalar> from_document{};
    KEDGE_UNROLL
    for (Index i = 0; i < group_size; ++i) {
      const Scalar inverse = safe_ratio(Scalar{1}, at(group.ordinary, i));
      at(from_word, i) = at(group.counts, i) * inverse;
      at(from_document, i) = std::min(at(group.counts, i), left.token) * inverse;
    }
    PerRow<Vector> sums{};
    for (Index k = 0; k < width; k += Simd::lanes) {
      const Vector shared = Simd::at(fixed + k);
      [[maybe_unused]] const Vector common_alpha = Simd::at(left.alpha + k);
      [[maybe_unused]] const Vector least_phi = Simd::at(left.least_phi + k);
      [[maybe_unused]] const Vector cost = Simd::at((FromPhi ? left.cost : left.least_phi) + k);
      KEDGE_UNROLL
      for (Index i = 0; i < group_size; ++i) {
        const Vector own = Simd::at(at(rows, i) + k);
        const Vector joint = own * shared;
        Vector word = PicksWords ? own : shared;  // NOLINT(misc-const-correctness): changed if FromPhi
        if constexpr (FromPhi) {
          word -= joint * cost * at(from_word, i);
          Simd::raise(word, least_phi);
        }
        const Vector h = PicksWords ? shared : own;
        Vector alpha = common_alpha;  // NOLINT(misc-const-correctness): changed if HasOwnAlpha
        if constexpr (HasOwnAlpha) {
          alpha = Simd::at(at(group.alphas, i) + k);
        }
        Vector document = h - joint * at(from_document, i);
        Simd::raise(document, alpha);
        if constexpr (!FromPhi) {
          // The floor must not bring back a topic that sparsing has taken from the document.
          Vector excess = alpha - h;
          Simd::raise(excess, Vector{});
          document -= excess;
        }
        const Vector weight = word * document;
        sums[to_size(i)] += weight;
        Simd::at(weights + i * width + k) = weight;
      }
    }
    KEDGE_UNROLL
    for (Index i = 0; i < group_size; ++i) {
      at(group.left_out, i) = Simd::sum(sums[to_size(i)]);
    }
  }

  template <class Simd, Real Scalar>
  KEDGE_INLINE static void add(const Group<Scalar>& group, const Scalar* weights, Index width, Scalar* sum) {
    PerRow<Scalar> factors{};
    KEDGE_UNROLL
    for (Index i = 0; i < group_size; ++i) {
      at(factors, i) = safe_ratio(at(group.counts, i), at(group.left_out, i));
    }
    for (Index k = 0; k < width; k += Simd::lanes) {
      typename Simd::Vector part = Simd::at(sum + k);
      KEDGE_UNROLL
      for (Index i = 0; i < group_size; ++i) {
        part += at(factors, i) * Simd::at(weights + i * width + k);
      }
      Simd::at(sum + k) = part;
    }
  }
};

template <bool PicksWords, bool HasOwnAlpha = false, Real Scalar>
void add_left_out(Kernels kernels, const PickedRows<Scalar>& rows, const Scalar* fixed, const Scalar* counts,
                  const LeftOut<Scalar>& left, PaddedMatrix<Scalar>& scratch, Normalisers<Scalar> out, Scalar* sum) {
  if (left.cost != nullptr) {
    dispatch<LeaveOutKernel<PicksWords, true, HasOwnAlpha>, Scalar>(kernels, &rows, fixed, counts, &left,
                                                                    scratch.data(), out, sum);
  } else {
    dispatch<LeaveOutKernel<PicksWords, false, HasOwnAlpha>, Scalar>(kernels, &rows, fixed, counts, &left,
                                                                     scratch.data(), out, sum);
  }
}

}  // namespace kedge::detail
