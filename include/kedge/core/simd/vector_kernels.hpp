#pragma once

// Linear algebra on padded rows of `width` numbers. Each of these compiles to four small functions, where the Eigen
// expression instantiates dozens for each combination of operand types.

#include "kedge/core/simd/simd.hpp"

namespace kedge::detail {

struct DotKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const Scalar* a, const Scalar* b, Index width, Scalar* dot) {
    typename Simd::Vector sums{};
    for (Index k = 0; k < width; k += Simd::lanes) {
      sums += Simd::at(a + k) * Simd::at(b + k);
    }
    *dot = Simd::sum(sums);
  }
};

struct AddMultipleKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(Scalar factor, const Scalar* x, Index width, Scalar* sum) {
    for (Index k = 0; k < width; k += Simd::lanes) {
      Simd::at(sum + k) += factor * Simd::at(x + k);
    }
  }
};

struct RotateKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(Scalar cosine, Scalar sine, Index width, Scalar* a, Scalar* b) {
    for (Index k = 0; k < width; k += Simd::lanes) {
      const typename Simd::Vector first = Simd::at(a + k);
      const typename Simd::Vector second = Simd::at(b + k);
      Simd::at(a + k) = cosine * first + sine * second;
      Simd::at(b + k) = cosine * second - sine * first;
    }
  }
};

struct PositivePartKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(Index width, Scalar* x) {
    for (Index k = 0; k < width; k += Simd::lanes) {
      Simd::raise(Simd::at(x + k), typename Simd::Vector{});
    }
  }
};

/// a . b
template <Real Scalar>
Scalar dot_product(Kernels kernels, const Scalar* a, const Scalar* b, Index width) {
  Scalar dot = 0;
  dispatch<DotKernel, Scalar>(kernels, a, b, width, &dot);
  return dot;
}

/// sum += factor * x
template <Real Scalar>
void add_multiple(Kernels kernels, Scalar factor, const Scalar* x, Index width, Scalar* sum) {
  dispatch<AddMultipleKernel, Scalar>(kernels, factor, x, width, sum);
}

/// (a, b) = (cosine * a + sine * b, cosine * b - sine * a)
template <Real Scalar>
void rotate_pair(Kernels kernels, Scalar cosine, Scalar sine, Index width, Scalar* a, Scalar* b) {
  dispatch<RotateKernel, Scalar>(kernels, cosine, sine, width, a, b);
}

/// x = max(x, 0)
template <Real Scalar>
void keep_positive_part(Kernels kernels, Index width, Scalar* x) {
  dispatch<PositivePartKernel, Scalar>(kernels, width, x);
}

}  // namespace kedge::detail
