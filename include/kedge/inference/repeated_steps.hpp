#pragma once

// Many steps of EM on one document that all add the same term, as inference takes them.

#include <array>
#include <utility>

#include "kedge/core/simd/row_tiles.hpp"
#include "kedge/inference/document_em.hpp"

namespace kedge::detail {

/// A document's rows of Phi, weighted by its counts.
template <Real Scalar>
using DocumentTiles = RowTiles<Scalar, 2>;

struct RepeatedStepsKernel {
  /// `term`, `theta` and `counts` are padded rows. `parts` has a line of zeros for each of their entries, and is left
  /// so.
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const DocumentTiles<Scalar>* words, const Scalar* term, int steps, Scalar* parts,
                               Scalar* counts, Scalar* theta) {
    constexpr Index width = DocumentTiles<Scalar>::width;
    const Index rows = words->rows();
    const Index depth = words->depth();
    const Index padded = PaddedMatrix<Scalar>::padded(depth);
    for (int step = 0; step < steps; ++step) {
      for (Index first = 0; first < rows; first += width) {
        if (rows - first > width / 2) {
          add_tile<Simd, width>(words->tile(first / width), depth, theta, parts);
        } else {
          add_tile<Simd, width / 2>(words->tile(first / width), depth, theta, parts);
        }
      }
      for (Index t = 0; t < padded; t += Simd::lanes) {
        typename Simd::Vector gradient{};
        Simd::drain_sums(parts + t * Simd::lanes, gradient);
        Simd::at(counts + t) = Simd::at(theta + t) * gradient;
      }
      Scalar sum = 0;
      NormaliseSumKernel::run<Simd, Scalar>(counts, term, padded, least_sum<Scalar>, theta, &sum);
      if (sum < least_sum<Scalar>) {
        NormaliseSumKernel::run<Simd, Scalar>(counts, counts, padded, least_sum<Scalar>, theta, &sum);
      }
    }
  }

 private:
  /// Adds the gradient of its first `Words` words to `parts`, a vector for each topic.
  template <class Simd, Index Words, Real Scalar>
  KEDGE_INLINE static void add_tile(const Scalar* tile, Index depth, const Scalar* theta, Scalar* parts) {
    using Vector = typename Simd::Vector;
    constexpr Index width = DocumentTiles<Scalar>::width;
    constexpr auto vectors = to_size(Words / Simd::lanes);
    const auto* entries = reinterpret_cast<const Vector*>(tile);
    constexpr Index stride = width / Simd::lanes;
    // Two sums for each word, so that none waits for the addition before.
    std::array<Vector, vectors> ratios{};
    std::array<Vector, vectors> odd{};
    for (Index t = 0; t < depth; t += 2) {
      KEDGE_UNROLL
      for (std::size_t v = 0; v < vectors; ++v) {
        ratios[v] += theta[t] * (entries + t * stride)[v];
        odd[v] += theta[t + 1] * (entries + (t + 1) * stride)[v];
      }
    }
    KEDGE_UNROLL
    for (std::size_t v = 0; v < vectors; ++v) {
      // As `safe_ratio`, but for a slope between the least probability and twice that.
      Vector divisors = ratios[v] + odd[v];
      Simd::raise(divisors, Vector{} + least_probability<Scalar>);
      Vector lack = 2 - divisors * (1 / least_probability<Scalar>);
      Simd::raise(lack, Vector{});
      ratios[v] = (entries + depth * stride)[v] * (1 - lack) / divisors;
    }
    for (Index t = 0; t < depth; t += 2) {
      KEDGE_UNROLL
      for (Index u = t; u < t + 2; ++u) {
        Vector sum = Simd::at(parts + u * Simd::lanes);
        KEDGE_UNROLL
        for (std::size_t v = 0; v < vectors; ++v) {
          sum += ratios[v] * (entries + u * stride)[v];
        }
        Simd::at(parts + u * Simd::lanes) = sum;
      }
    }
  }
};

/// It serves one thread.
template <Real Scalar>
class RepeatedSteps {
 public:
  RepeatedSteps(Kernels kernels, Index topics)
      : words(topics),
        kernels_(kernels),
        parts_(PaddedMatrix<Scalar>::padded(topics), PaddedMatrix<Scalar>::line),
        counts_(1, topics) {}

  /// Whether the steps would repay the copy of so many words.
  [[nodiscard]] bool pays(Index size, int steps) const {
    constexpr Index largest_copy = Index{1} << 22U;
    return steps >= 4 && size * words.depth() <= largest_copy;
  }

  /// `term` and `theta` are padded rows. A step that the term would leave with nothing positive goes without it.
  void take(int steps, const Scalar* term, Scalar* theta) {
    dispatch<RepeatedStepsKernel, Scalar>(kernels_, &std::as_const(words), term, steps, parts_.data(), counts_.data(),
                                          theta);
  }

  DocumentTiles<Scalar> words;

 private:
  Kernels kernels_;
  PaddedMatrix<Scalar> parts_;
  PaddedMatrix<Scalar> counts_;
};

}  // namespace kedge::detail
