#pragma once

// Kernels over the rows of a padded matrix that a sparse vector picks: all that the E-step and the co-occurrence
// product do. Dense arguments (`x`, `sum`) are padded rows of the same width.

#include <algorithm>
#include <array>
#include <span>

#include "kedge/core/padded_matrix.hpp"
#include "kedge/core/simd.hpp"

namespace kedge::detail {

/// A probability below this counts as zero, so that count / probability and its sums stay finite.
template <Real Scalar>
inline constexpr auto least_probability = static_cast<Scalar>(std::same_as<Scalar, float> ? 1e-20 : 1e-100);

template <Real Scalar>
struct PickedRows {
  PickedRows(const PaddedMatrix<Scalar>& matrix, std::span<const std::int32_t> picks)
      : data(matrix.data()), width(matrix.stride()), ids(picks.data()), count(std::ssize(picks)) {}

  const Scalar* data;
  Index width;
  const std::int32_t* ids;
  Index count;
};

/// `Size` rows worked on at once, so that their cache misses and multiply-add chains overlap.
template <class Simd, Real Scalar, std::size_t Size>
class RowGroup {
 public:
  using Scalars = std::array<Scalar, Size>;

  KEDGE_INLINE RowGroup(const PickedRows<Scalar>& rows, Index first) : width_(rows.width) {
    KEDGE_UNROLL
    for (std::size_t i = 0; i < Size; ++i) {
      rows_[i] = rows.data + (rows.ids + first)[i] * width_;
    }
  }

  [[nodiscard]] KEDGE_INLINE Scalars dot(const Scalar* x) const {
    std::array<typename Simd::Vector, Size> sums{};
    for (Index k = 0; k < width_; k += Simd::lanes) {
      KEDGE_UNROLL
      for (std::size_t i = 0; i < Size; ++i) {
        sums[i] += Simd::at(rows_[i] + k) * Simd::at(x + k);
      }
    }
    Scalars dots{};
    KEDGE_UNROLL
    for (std::size_t i = 0; i < Size; ++i) {
      dots[i] = Simd::sum(sums[i]);
    }
    return dots;
  }

  KEDGE_INLINE void add_to(Scalar* sum, const Scalars& weights) const {
    for (Index k = 0; k < width_; k += Simd::lanes) {
      typename Simd::Vector part = weights[0] * Simd::at(rows_[0] + k);
      KEDGE_UNROLL
      for (std::size_t i = 1; i < Size; ++i) {
        part += weights[i] * Simd::at(rows_[i] + k);
      }
      Simd::at(sum + k) += part;
    }
  }

 private:
  Index width_;
  std::array<const Scalar*, Size> rows_{};
};

/// The kernel that applies `Step` to all the picked rows, a group at a time.
template <class Step>
struct OverRows {
  template <class Simd, Real Scalar, class... Arguments>
  KEDGE_INLINE static void run(const PickedRows<Scalar>* picked, Arguments... arguments) {
    const PickedRows<Scalar> rows = *picked;
    constexpr Index group = 4;
    Index first = 0;
    for (; first + group <= rows.count; first += group) {
      Step::apply(RowGroup<Simd, Scalar, group>(rows, first), first, arguments...);
    }
    for (; first < rows.count; ++first) {
      Step::apply(RowGroup<Simd, Scalar, 1>(rows, first), first, arguments...);
    }
  }
};

struct DotStep {
  template <class Group, Real Scalar>
  KEDGE_INLINE static void apply(const Group& group, Index first, const Scalar* x, Scalar* dots) {
    const auto values = group.dot(x);
    KEDGE_UNROLL
    for (std::size_t i = 0; i < values.size(); ++i) {
      (dots + first)[i] = values[i];
    }
  }
};

struct AddStep {
  template <class Group, Real Scalar>
  KEDGE_INLINE static void apply(const Group& group, Index first, const Scalar* weights, Scalar* sum) {
    typename Group::Scalars values{};
    KEDGE_UNROLL
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = (weights + first)[i];
    }
    group.add_to(sum, values);
  }
};

struct RatioStep {
  template <class Group, Real Scalar>
  KEDGE_INLINE static void apply(const Group& group, Index first, const Scalar* counts, const Scalar* x, Scalar* dots,
                                 Scalar* ratios, Scalar* sum) {
    auto values = group.dot(x);
    KEDGE_UNROLL
    for (std::size_t i = 0; i < values.size(); ++i) {
      (dots + first)[i] = values[i];
      values[i] = values[i] >= least_probability<Scalar> ? (counts + first)[i] / values[i] : 0;
      (ratios + first)[i] = values[i];
    }
    group.add_to(sum, values);
  }
};

/// dots[i] = row i . x
template <Real Scalar>
void dot_rows(Kernels kernels, const PickedRows<Scalar>& rows, const Scalar* x, Scalar* dots) {
  dispatch<OverRows<DotStep>, Scalar>(kernels, &rows, x, dots);
}

/// sum += weights[i] * row i, over all i
template <Real Scalar>
void add_rows(Kernels kernels, const PickedRows<Scalar>& rows, const Scalar* weights, Scalar* sum) {
  dispatch<OverRows<AddStep>, Scalar>(kernels, &rows, weights, sum);
}

/// `dot_rows`, then `add_rows` with the weights ratios[i] = counts[i] / dots[i] (0 where the dot counts as zero),
/// in one visit to each row. `sum` gains the gradient in x of the log-likelihood of `counts`.
template <Real Scalar>
void add_rows_by_ratio(Kernels kernels, const PickedRows<Scalar>& rows, const Scalar* counts, const Scalar* x,
                       Scalar* dots, Scalar* ratios, Scalar* sum) {
  dispatch<OverRows<RatioStep>, Scalar>(kernels, &rows, counts, x, dots, ratios, sum);
}

}  // namespace kedge::detail
