#pragma once

// Entrywise kernels over padded rows of `width` numbers: the work around the row kernels in every step.

#include <algorithm>
#include <array>
#include <limits>

#include "kedge/core/padded_matrix.hpp"
#include "kedge/core/simd/simd.hpp"

namespace kedge::detail {

struct MultiplyKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const Scalar* a, const Scalar* b, Index width, Scalar* out) {
    for (Index k = 0; k < width; k += Simd::lanes) {
      Simd::at(out + k) = Simd::at(a + k) * Simd::at(b + k);
    }
  }
};

struct MultiplyAndSumKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(Scalar* rows, const Scalar* factors, Index count, Index width, Scalar* sums) {
    for (Index first = 0; first < count * width; first += width) {
      for (Index k = 0; k < width; k += Simd::lanes) {
        Simd::at(sums + k) += Simd::at(rows + first + k) *= Simd::at(factors + first + k);
      }
    }
  }
};

struct NormaliseSumKernel {
  /// Thousands of nearly equal terms all round the same way, so a long row is summed in blocks.
  static constexpr Index block = 1024;

  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const Scalar* a, const Scalar* b, Index width, Scalar least, Scalar* out, Scalar* sum) {
    *sum = 0;
    for (Index start = 0; start < width; start += block) {
      const Index end = std::min(start + block, width);
      typename Simd::Vector sums{};
      for (Index k = start; k < end; k += Simd::lanes) {
        typename Simd::Vector part = Simd::at(a + k) + Simd::at(b + k);
        Simd::raise(part, typename Simd::Vector{});
        sums += Simd::at(out + k) = part;
      }
      *sum += Simd::sum(sums);
    }
    const Scalar factor = *sum >= least ? 1 / *sum : 0;
    for (Index k = 0; k < width; k += Simd::lanes) {
      Simd::at(out + k) *= factor;
    }
  }
};

struct AddKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const Scalar* a, const Scalar* b, Index width, Scalar* out, Scalar* sum) {
    typename Simd::Vector sums{};
    for (Index k = 0; k < width; k += Simd::lanes) {
      sums += Simd::at(out + k) = Simd::at(a + k) + Simd::at(b + k);
    }
    *sum = Simd::sum(sums);
  }
};

struct DrainKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(Scalar* row, Index width, double* totals) {
    constexpr std::size_t lanes = line_bytes / sizeof(Scalar);
    for (Index k = 0; k < width; k += Index{lanes}) {
      // Through a copy, since the compiler must otherwise allow for the two overlapping.
      std::array<Scalar, lanes> line{};
      std::copy_n(row + k, lanes, line.begin());
      std::fill_n(row + k, lanes, Scalar{0});
      for (std::size_t i = 0; i < lanes; ++i) {
        (totals + k)[i] += static_cast<double>(line[i]);
      }
    }
  }
};

/// totals += row, then row = 0
template <Real Scalar>
void drain_into(Kernels kernels, Scalar* row, Index width, double* totals) {
  dispatch<DrainKernel, Scalar>(kernels, row, width, totals);
}

/// out = a + b. Returns its sum.
template <Real Scalar>
Scalar add_entries(Kernels kernels, const Scalar* a, const Scalar* b, Index width, Scalar* out) {
  Scalar sum = 0;
  dispatch<AddKernel, Scalar>(kernels, a, b, width, out, &sum);
  return sum;
}

/// out = a * b
template <Real Scalar>
void multiply_entries(Kernels kernels, const Scalar* a, const Scalar* b, Index width, Scalar* out) {
  dispatch<MultiplyKernel, Scalar>(kernels, a, b, width, out);
}

/// rows *= factors, for `count` rows of each, and sums += each new row.
template <Real Scalar>
void multiply_and_sum(Kernels kernels, Scalar* rows, const Scalar* factors, Index count, Index width, Scalar* sums) {
  dispatch<MultiplyAndSumKernel, Scalar>(kernels, rows, factors, count, width, sums);
}

/// out = max(a + b, 0) over its sum, or zeros if that is below `least`. Returns the sum.
template <Real Scalar>
Scalar normalise_sum(Kernels kernels, const Scalar* a, const Scalar* b, Index width, Scalar least, Scalar* out) {
  Scalar sum = 0;
  dispatch<NormaliseSumKernel, Scalar>(kernels, a, b, width, least, out, &sum);
  return sum;
}

}  // namespace kedge::detail
