#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "kedge/core/simd/row_kernels.hpp"

namespace kedge::detail {

/// A copy of some rows with a weight each, for kernels that read them many times. A tile holds `width` rows as its
/// columns, and their weights in a last row, so that a dot product with each needs no sum across a vector's lanes.
template <Real Scalar, Index Lines>
class RowTiles {
 public:
  static constexpr Index width = Lines * PaddedMatrix<Scalar>::line;

  /// Each row has this many entries.
  explicit RowTiles(Index cols) : depth_((cols + 3) / 4 * 4) {}

  /// Takes up rows with these weights, and leaves their entries to be set. It allocates only for more rows than ever.
  void start(std::span<const Scalar> weights) {
    rows_ = std::ssize(weights);
    if (tiles() > tiles_.rows()) {
      tiles_ = PaddedMatrix<Scalar>(tiles() + tiles() / 4, (depth_ + 1) * width);
    }
    for (Index i = 0; i < tiles() * width; ++i) {
      entries_of(i)[depth_ * width] = i < rows_ ? at(weights, i) : 0;
    }
  }

  /// The entries of a row are `width` apart.
  [[nodiscard]] Scalar* entries_of(Index row) { return tiles_.data(row / width) + row % width; }

  /// Sets the entries. The last row fills up the last tile.
  [[gnu::noinline]] void copy(const PickedRows<Scalar>& rows) {
    using Narrow = SimdOf<Scalar, Kernels::portable>;
    constexpr auto lanes = to_size(Narrow::lanes);
    for (Index first = 0; first < tiles() * width; first += Narrow::lanes) {
      std::array<const Scalar*, lanes> from{};
      for (Index i = 0; i < Narrow::lanes; ++i) {
        at(from, i) = rows.row(std::min(first + i, rows_ - 1));
        rows.template fetch<Narrow>(first + i + row_lead);
      }
      Scalar* to = entries_of(first);
      for (Index k = 0, depth = depth_; k < depth; k += Narrow::lanes) {
        std::array<typename Narrow::Vector, lanes> square{};
        KEDGE_UNROLL
        for (std::size_t i = 0; i < lanes; ++i) {
          square[i] = Narrow::at(from[i] + k);
        }
        Narrow::transpose(square);
        KEDGE_UNROLL
        for (Index i = 0; i < Narrow::lanes; ++i) {
          Narrow::at(to + (k + i) * width) = at(square, i);
        }
      }
    }
  }

  [[nodiscard]] Index rows() const { return rows_; }
  [[nodiscard]] Index tiles() const { return (rows_ + width - 1) / width; }
  /// The entries of a row, with zeros up to a multiple of 4.
  [[nodiscard]] Index depth() const { return depth_; }
  [[nodiscard]] const Scalar* tile(Index index) const { return tiles_.data(index); }

 private:
  Index depth_;
  Index rows_ = 0;
  PaddedMatrix<Scalar> tiles_;
};

}  // namespace kedge::detail
