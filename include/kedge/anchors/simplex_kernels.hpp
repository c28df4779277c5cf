#pragma once

// The entrywise work of exponentiated gradient on one padded row. Points are zero in the padding.

#include <array>

#include "kedge/core/simd/vector_math.hpp"

namespace kedge::detail {

template <Real Scalar>
struct Proposal {
  const Scalar* point;
  const Scalar* gradient;
  /// The least weight of each entry.
  const Scalar* floor;
  Scalar momentum;
  Scalar rate;
};

/// exponent = momentum * exponent - rate * gradient, and trial = normalise(point * exp(exponent)).
struct ProposeKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const Proposal<Scalar>* proposal, Index width, Scalar* exponent, Scalar* trial) {
    using Vector = typename Simd::Vector;
    const Proposal<Scalar> from = *proposal;
    Vector sums{};
    for (Index k = 0; k < width; k += Simd::lanes) {
      Vector power = from.momentum * Simd::at(exponent + k) - from.rate * Simd::at(from.gradient + k);
      Simd::raise(power, Vector{} - 50);
      Simd::at(exponent + k) = power;
      vector_exp<Scalar>(power);
      sums += Simd::at(trial + k) = Simd::at(from.point + k) * power;
    }
    const Scalar factor = 1 / Simd::sum(sums);
    for (Index k = 0; k < width; k += Simd::lanes) {
      Simd::at(trial + k) *= factor;
      Simd::raise(Simd::at(trial + k), Simd::at(from.floor + k));
    }
  }
};

/// Subtracts a gradient's least entry from all, which changes nothing on the simplex, and gives point . gradient: the
/// duality gap. `inside` is 1 in the entries and 0 in the padding.
struct MeasureKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const Scalar* point, const Scalar* inside, Index width, Scalar* gradient, Scalar* gap) {
    using Vector = typename Simd::Vector;
    Vector negated = Vector{} - gradient[0];
    for (Index k = 0; k < width; k += Simd::lanes) {
      Simd::raise(negated, (Simd::at(inside + k) - 1) * gradient[0] - Simd::at(gradient + k));
    }
    const Scalar least = -Simd::largest(negated);
    Vector sums{};
    for (Index k = 0; k < width; k += Simd::lanes) {
      Simd::at(gradient + k) -= least * Simd::at(inside + k);
      sums += Simd::at(point + k) * Simd::at(gradient + k);
    }
    *gap = Simd::sum(sums);
  }
};

/// The slope along the step from `point` to `trial`, at each end. Gradients are centred, because the step sums to zero
/// only up to rounding.
struct SlopesKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const Scalar* point, const Scalar* gradient, const Scalar* trial,
                               const Scalar* trial_gradient, Index width, std::array<Scalar, 2>* slopes) {
    using Vector = typename Simd::Vector;
    Vector start_centres{};
    Vector end_centres{};
    for (Index k = 0; k < width; k += Simd::lanes) {
      start_centres += Simd::at(point + k) * Simd::at(gradient + k);
      end_centres += Simd::at(trial + k) * Simd::at(trial_gradient + k);
    }
    const Scalar start_centre = Simd::sum(start_centres);
    const Scalar end_centre = Simd::sum(end_centres);
    Vector start{};
    Vector end{};
    for (Index k = 0; k < width; k += Simd::lanes) {
      const Vector step = Simd::at(trial + k) - Simd::at(point + k);
      start += step * (Simd::at(gradient + k) - start_centre);
      end += step * (Simd::at(trial_gradient + k) - end_centre);
    }
    *slopes = {Simd::sum(start), Simd::sum(end)};
  }
};

}  // namespace kedge::detail
