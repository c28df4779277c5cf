#pragma once

// Products with tall matrices. Eigen's own are tied to the build's instruction set, and round differently with the
// thread count.

#include <algorithm>
#include <array>

#include "kedge/core/padded_matrix.hpp"
#include "kedge/core/parallel.hpp"
#include "kedge/core/simd/sweep_kernels.hpp"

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
  /// Columns before this one, which starts a cache line, are left alone.
  Index first_col = 0;
  /// `right` is upper triangular, so each strip of columns needs only its first rows.
  bool is_upper = false;
};

inline constexpr std::size_t tile_rows = 6;

struct AddProduct {
  static constexpr bool is_narrow = false;

  template <class Simd, Real Scalar>
  KEDGE_INLINE static void add(Scalar left, const typename Simd::Vector& right, typename Simd::Vector& sum) {
    sum += left * right;
  }
};

/// `Term` says what two entries add to a sum.
template <class Term>
struct SumsOfTerms {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const Product<Scalar>* product) {
    // A tile of sums fills most of the registers: 24 of AVX-512's 32, and 12 of the others' 16.
    constexpr bool wide = sizeof(typename Simd::Vector) == line_bytes;
    constexpr std::size_t vectors = wide ? 4 : 2;
    constexpr Index step = vectors * Simd::lanes;
    constexpr Index layer = wide ? 96 : 256;
    for (Index top = 0; top == 0 || top < product->depth; top += layer) {
      const Range depths{top, std::min(top + layer, product->depth)};
      Index col = product->first_col;
      for (; col + step <= product->width; col += step) {
        strip<Simd, vectors, layer>(*product, depths, col);
      }
      if constexpr (wide) {
        const Index rest = (product->width - col) / Simd::lanes;
        if (rest == 3) {
          strip<Simd, 3, layer>(*product, depths, col);
        } else if (rest == 2) {
          strip<Simd, 2, layer>(*product, depths, col);
        } else if (rest == 1) {
          strip<Simd, 1, layer>(*product, depths, col);
        }
      }
    }
  }

 private:
  template <class Simd, std::size_t Vectors, Index Layer, Real Scalar>
  KEDGE_INLINE static void strip(const Product<Scalar> product, Range depths, Index col) {
    if (product.is_upper) {
      depths.end = std::min(depths.end, col + Index{Vectors} * Simd::lanes);
    }
    // Side by side, the rows of a wide matrix stay in the first-level cache.
    std::array<typename Simd::Vector, Layer * Vectors> right;  // NOLINT(*-member-init): written before it is read
    for (Index k = 0; k < depths.size(); ++k) {
      KEDGE_UNROLL
      for (std::size_t j = 0; j < Vectors; ++j) {
        right[to_size(k) * Vectors + j] =
            Simd::at(product.right + (depths.begin + k) * product.width + col + j * Simd::lanes);
      }
    }
    for (Index top = 0; top < product.rows && depths.size() >= 0; top += Index{tile_rows}) {
      // A tile that hangs over the edge repeats the last row.
      std::array<Index, tile_rows> rows{};
      KEDGE_UNROLL
      for (std::size_t i = 0; i < tile_rows; ++i) {
        rows[i] = std::min(top + static_cast<Index>(i), product.rows - 1);
      }
      tile<Simd, Vectors>(product, right.data(), rows, depths, col);
    }
  }

  template <class Simd, std::size_t Vectors, Real Scalar>
  KEDGE_INLINE static void tile(const Product<Scalar>& product, const typename Simd::Vector* right,
                                const std::array<Index, tile_rows>& rows, Range depths, Index col) {
    constexpr std::size_t lanes = Simd::lanes;
    std::array<typename Simd::Vector, tile_rows * Vectors> sums{};
    if (depths.begin > 0) {
      KEDGE_UNROLL
      for (std::size_t i = 0; i < tile_rows; ++i) {
        KEDGE_UNROLL
        for (std::size_t j = 0; j < Vectors; ++j) {
          sums[i * Vectors + j] = Simd::at(product.out + rows[i] * product.width + col + j * lanes);
        }
      }
    }
    for (Index k = depths.begin; k < depths.end; ++k, right += Vectors) {
      KEDGE_UNROLL
      for (std::size_t i = 0; i < tile_rows; ++i) {
        const Scalar left = product.left[rows[i] * product.left_row_stride + k * product.left_col_stride];
        KEDGE_UNROLL
        for (std::size_t j = 0; j < Vectors; ++j) {
          Term::template add<Simd>(left, right[j], sums[i * Vectors + j]);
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

using ProductKernel = SumsOfTerms<AddProduct>;

/// Whether a square matrix is known by its upper triangle, which nearly halves the work.
enum class Shape : std::uint8_t { full, upper };

/// The given rows of out = left * right.
template <Real Scalar>
void multiply_rows(Kernels kernels, const PaddedMatrix<Scalar>& left, const PaddedMatrix<Scalar>& right, Range rows,
                   PaddedMatrix<Scalar>& out, Shape shape = Shape::full) {
  const Product<Scalar> product{
      left.data(rows.begin), left.stride(),  1, right.data(),         out.data(rows.begin), rows.size(),
      left.cols(),           right.stride(), 0, shape == Shape::upper};
  dispatch<ProductKernel, Scalar>(kernels, &product);
}

/// out = left * right, for a tall `left`.
template <Real Scalar>
void multiply(const Execution& execution, const PaddedMatrix<Scalar>& left, const PaddedMatrix<Scalar>& right,
              PaddedMatrix<Scalar>& out, Shape right_shape = Shape::full) {
  parallel_for(execution, split_evenly(left.rows(), 16 * tile_rows),
               [&](Range rows) { multiply_rows(execution.kernels, left, right, rows, out, right_shape); });
}

/// left' * right for two tall matrices, summed in `Scalar` over short runs of rows and in double across them. A result
/// that is known to be symmetric can be had from its upper triangle.
template <Real Scalar, class Term = AddProduct>
Matrix<double> inner_products(const Execution& execution, const PaddedMatrix<Scalar>& left,
                              const PaddedMatrix<Scalar>& right, Shape shape = Shape::full) {
  constexpr Index line = line_bytes / sizeof(Scalar);
  PaddedMatrix<double> total(left.cols(), right.stride());
  // Each task reads all of `right`, so there are few. Their size changes no sum.
  const Index tiles = std::clamp<Index>(left.cols() / Index{tile_rows} / threads_of(execution) + 1, 3, 16);
  parallel_for(execution, split_evenly(left.cols(), tiles * Index{tile_rows}), [&](Range cols) {
    PaddedMatrix<Scalar> part(cols.size(), right.cols());
    for (const Range run : split_evenly(left.rows(), 256)) {
      const Product<Scalar> product{.left = left.data(run.begin) + cols.begin,
                                    .left_row_stride = 1,
                                    .left_col_stride = left.stride(),
                                    .right = right.data(run.begin),
                                    .out = part.data(),
                                    .rows = cols.size(),
                                    .depth = run.size(),
                                    .width = right.stride(),
                                    .first_col = shape == Shape::upper ? cols.begin / line * line : 0};
      if constexpr (Term::is_narrow) {
        dispatch_narrow<SumsOfTerms<Term>, Scalar>(execution.kernels, &product);
      } else {
        dispatch<SumsOfTerms<Term>, Scalar>(execution.kernels, &product);
      }
      drain_into(execution.kernels, part.data(), cols.size() * part.stride(), total.data(cols.begin));
    }
  });
  Matrix<double> products(left.cols(), right.cols());
  for (Index i = 0; i < products.rows(); ++i) {
    for (Index j = 0; j < products.cols(); ++j) {
      products(i, j) = shape == Shape::upper && j < i ? total.data(j)[i] : total.data(i)[j];
    }
  }
  return products;
}

}  // namespace kedge::detail
