#pragma once

// Products with tall matrices. Eigen's own are tied to the build's instruction set, and round differently with the
// thread count.

#include <algorithm>
#include <array>

#include "kedge/core/padded_matrix.hpp"
#include "kedge/core/parallel.hpp"
#include "kedge/core/simd.hpp"

namespace kedge::detail {

/// out = left * right, where `right` and `out` have padded rows of the same width and `left` has any strides.
template <Real Scalar>
struct Product {
  const Scalar* left;
  Index left_row_stride;
  Index left_col_stride;
  const Scalar* right;
  Scalar* out;
  Index rows;
  Index depth;
  Index width;
};

struct ProductKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const Product<Scalar>* product) {
    // A tile of sums fills most of the registers: 24 of AVX-512's 32, and 12 of the others' 16.
    constexpr bool wide = sizeof(typename Simd::Vector) == line_bytes;
    constexpr std::size_t vectors = wide ? 4 : 2;
    Index col = 0;
    for (constexpr Index step = vectors * Simd::lanes; col + step <= product->width; col += step) {
      strip<Simd, vectors>(*product, col);
    }
    if constexpr (wide) {
      const Index rest = (product->width - col) / Simd::lanes;
      if (rest == 3) {
        strip<Simd, 3>(*product, col);
      } else if (rest == 2) {
        strip<Simd, 2>(*product, col);
      } else if (rest == 1) {
        strip<Simd, 1>(*product, col);
      }
    }
  }

  static constexpr std::size_t tile_rows = 6;

 private:
  template <class Simd, std::size_t Vectors, Real Scalar>
  KEDGE_INLINE static void strip(const Product<Scalar> product, Index col) {
    for (Index top = 0; top < product.rows; top += Index{tile_rows}) {
      // A tile that hangs over the edge repeats the last row.
      std::array<Index, tile_rows> rows{};
      KEDGE_UNROLL
      for (std::size_t i = 0; i < tile_rows; ++i) {
        rows[i] = std::min(top + static_cast<Index>(i), product.rows - 1);
      }
      tile<Simd, Vectors>(product, rows, col);
    }
  }

  template <class Simd, std::size_t Vectors, Real Scalar>
  KEDGE_INLINE static void tile(const Product<Scalar>& product, const std::array<Index, tile_rows>& rows, Index col) {
    constexpr std::size_t lanes = Simd::lanes;
    std::array<typename Simd::Vector, tile_rows * Vectors> sums{};
    for (Index k = 0; k < product.depth; ++k) {
      const Scalar* right = product.right + k * product.width + col;
      KEDGE_UNROLL
      for (std::size_t i = 0; i < tile_rows; ++i) {
        const Scalar left = product.left[rows[i] * product.left_row_stride + k * product.left_col_stride];
        KEDGE_UNROLL
        for (std::size_t j = 0; j < Vectors; ++j) {
          sums[i * Vectors + j] += left * Simd::at(right + j * lanes);
        }
      }
    }
    KEDGE_UNROLL
    for (std::size_t i = 0; i < tile_rows; ++i) {
      KEDGE_UNROLL
      for (std::size_t j = 0; j < Vectors; ++j) {
        Simd::at(product.out + rows[i] * product.width + col + j * lanes) = sums[i * Vectors + j];
      }
    }
  }
};

/// The given rows of out = left * right.
template <Real Scalar>
void multiply_rows(Kernels kernels, const PaddedMatrix<Scalar>& left, const PaddedMatrix<Scalar>& right, Range rows,
                   PaddedMatrix<Scalar>& out) {
  const Product<Scalar> product{left.data(rows.begin), left.stride(), 1,           right.data(),
                                out.data(rows.begin),  rows.size(),   left.cols(), right.stride()};
  dispatch<ProductKernel, Scalar>(kernels, &product);
}

/// out = left * right, for a tall `left`.
template <Real Scalar>
void multiply(const Execution& execution, const PaddedMatrix<Scalar>& left, const PaddedMatrix<Scalar>& right,
              PaddedMatrix<Scalar>& out) {
  parallel_for(execution, split_evenly(left.rows(), 16 * ProductKernel::tile_rows),
               [&](Range rows) { multiply_rows(execution.kernels, left, right, rows, out); });
}

/// left' * right for two tall matrices, summed in `Scalar` over short runs of rows and in double across them.
template <Real Scalar>
Matrix<double> inner_products(const Execution& execution, const PaddedMatrix<Scalar>& left,
                              const PaddedMatrix<Scalar>& right) {
  Matrix<double> total = Matrix<double>::Zero(left.cols(), right.cols());
  const Ranges runs = left.row_ranges();
  parallel_for(execution, split_evenly(left.cols(), 5 * ProductKernel::tile_rows), [&](Range cols) {
    PaddedMatrix<Scalar> part(cols.size(), right.cols());
    for (const Range run : runs) {
      const Product<Scalar> product{left.data(run.begin) + cols.begin,
                                    1,
                                    left.stride(),
                                    right.data(run.begin),
                                    part.data(),
                                    cols.size(),
                                    run.size(),
                                    right.stride()};
      dispatch<ProductKernel, Scalar>(execution.kernels, &product);
      total.middleRows(cols.begin, cols.size()).array() += part.view().template cast<double>();
    }
  });
  return total;
}

}  // namespace kedge::detail
