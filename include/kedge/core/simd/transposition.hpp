#pragma once

#include <algorithm>
#include <array>

#include "kedge/core/simd/row_kernels.hpp"

namespace kedge::detail {

/// Writes entry k of picked row i to `out[k * stride + i]`, for k below `cols` rounded up to a multiple of 4. The last
/// row is repeated until there are `stride`, which is a whole number of cache lines.
template <Real Scalar>
[[gnu::noinline]] void transpose_rows(const PickedRows<Scalar>& rows, Index cols, Index stride, Scalar* out) {
  // Wider vectors have no faster shuffles.
  using Narrow = SimdOf<Scalar, Kernels::portable>;
  constexpr auto lanes = to_size(Narrow::lanes);
  for (Index first = 0; first < stride; first += Narrow::lanes) {
    std::array<const Scalar*, lanes> from{};
    for (Index i = 0; i < Narrow::lanes; ++i) {
      at(from, i) = rows.row(std::min(first + i, rows.count - 1));
      rows.template fetch<Narrow>(first + i + row_lead);
    }
    for (Index k = 0; k < cols; k += Narrow::lanes) {
      std::array<typename Narrow::Vector, lanes> square{};
      KEDGE_UNROLL
      for (std::size_t i = 0; i < lanes; ++i) {
        square[i] = Narrow::at(from[i] + k);
      }
      Narrow::transpose(square);
      KEDGE_UNROLL
      for (Index i = 0; i < Narrow::lanes; ++i) {
        Narrow::at(out + (k + i) * stride + first) = at(square, i);
      }
    }
  }
}

}  // namespace kedge::detail
