#pragma once

// The symmetric QR algorithm (Golub and Van Loan, section 8.3). Eigen's solver brings in its blocked Householder and
// triangular products, which take longer to compile than anything else that `fit` needs.

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "kedge/core/padded_matrix.hpp"
#include "kedge/core/ranking.hpp"
#include "kedge/core/simd/vector_kernels.hpp"

namespace kedge::detail {

struct SymmetricEigen {
  /// Largest first. Each is exact up to a rounding error of `norm()`.
  std::vector<double> values;
  /// Orthonormal, one in each row.
  PaddedMatrix<double> vectors;

  [[nodiscard]] double norm() const { return std::max(std::abs(values.front()), std::abs(values.back())); }
};

/// A symmetric matrix as B' T B, with T tridiagonal and B orthogonal.
class Tridiagonal {
 public:
  /// The largest entry of `matrix` must be about 1, or else all are zero.
  Tridiagonal(Kernels kernels, PaddedMatrix<double> matrix)
      : kernels_(kernels),
        diagonal_(to_size(matrix.rows())),
        beside_(to_size(matrix.rows())),
        basis_(matrix.rows(), matrix.rows()) {
    for (Index k = matrix.rows() - 1; k > 0; --k) {
      at(diagonal_, k) = matrix(k, k);
      at(beside_, k - 1) = make_reflector(matrix, k);
      reflect_both_sides(matrix, k);
    }
    diagonal_.front() = matrix(0, 0);
    for (Index k = 0; k < matrix.rows(); ++k) {
      basis_(k, k) = 1;
      reflect_basis(matrix.data(k), k);
    }
  }

  /// Rotates until T is diagonal. Then it holds the eigenvalues, and the rows of B are the eigenvectors.
  void diagonalise() {
    Index steps_left = 30 * basis_.rows();
    for (Index last = basis_.rows() - 1; last > 0;) {
      Index first = last;
      while (first > 0 && std::abs(at(beside_, first - 1)) > negligible) {
        --first;
      }
      if (first == last) {
        --last;
      } else {
        require(--steps_left >= 0, "the eigenvalues did not converge");
        chase_bulge(first, last);
      }
    }
  }

  [[nodiscard]] const std::vector<double>& diagonal() const { return diagonal_; }
  [[nodiscard]] const PaddedMatrix<double>& basis() const { return basis_; }

 private:
  static constexpr double negligible = std::numeric_limits<double>::epsilon() / 2;

  /// Replaces row k with the v for which I - v v' takes the row's first k entries to (0, ..., 0, x). Returns x.
  double make_reflector(PaddedMatrix<double>& matrix, Index k) const {
    double* v = matrix.data(k);
    std::fill(v + k, v + matrix.cols(), 0.0);
    const double length = std::sqrt(dot_product(kernels_, v, v, matrix.stride()));
    if (length < negligible * negligible) {
      matrix.set_zero({k, k + 1});
      return 0;
    }
    const double image = -std::copysign(length, v[k - 1]);
    v[k - 1] -= image;
    matrix.scale_row(k, 1 / std::sqrt(length * std::abs(v[k - 1])));
    return image;
  }

  /// A = (I - v v') A (I - v v') in the first k rows and columns, with v in row k. That is A - v w' - w v'.
  void reflect_both_sides(PaddedMatrix<double>& matrix, Index k) const {
    const Index width = PaddedMatrix<double>::padded(k);
    const double* v = matrix.data(k);
    PaddedMatrix<double> w(1, k);
    for (Index i = 0; i < k; ++i) {
      w(0, i) = dot_product(kernels_, matrix.data(i), v, width);
    }
    add_multiple(kernels_, -dot_product(kernels_, w.data(), v, width) / 2, v, width, w.data());
    for (Index i = 0; i < k; ++i) {
      add_multiple(kernels_, -v[i], w.data(), width, matrix.data(i));
      add_multiple(kernels_, -w(0, i), v, width, matrix.data(i));
    }
  }

  /// B = B (I - v v') in the first k rows and columns.
  void reflect_basis(const double* v, Index k) {
    const Index width = PaddedMatrix<double>::padded(k);
    for (Index i = 0; i < k; ++i) {
      add_multiple(kernels_, -dot_product(kernels_, basis_.data(i), v, width), v, width, basis_.data(i));
    }
  }

  /// The eigenvalue of the 2 x 2 block that ends in row `last` which is nearer to its last entry.
  [[nodiscard]] double wilkinson_shift(Index last) const {
    const double half_gap = (at(diagonal_, last - 1) - at(diagonal_, last)) / 2;
    const double beside = at(beside_, last - 1);
    return at(diagonal_, last) - beside * beside / (half_gap + std::copysign(std::hypot(half_gap, beside), half_gap));
  }

  /// One implicit QR step on rows `first` to `last`. Each rotation removes the entry that the one before left outside
  /// the three diagonals.
  void chase_bulge(Index first, Index last) {
    double kept = at(diagonal_, first) - wilkinson_shift(last);
    double bulge = at(beside_, first);
    for (Index k = first; k < last && bulge != 0; ++k) {
      const double length = std::hypot(kept, bulge);
      const double cosine = kept / length;
      const double sine = bulge / length;
      if (k > first) {
        at(beside_, k - 1) = length;
      }
      rotate(k, cosine, sine);
      kept = at(beside_, k);
      bulge = sine * at(beside_, k + 1);
      at(beside_, k + 1) *= cosine;
    }
  }

  /// Rotates rows k and k + 1 of B, and T's 2 x 2 block there.
  void rotate(Index k, double cosine, double sine) {
    const double gap = at(diagonal_, k + 1) - at(diagonal_, k);
    const double mixed = sine * gap + 2 * cosine * at(beside_, k);
    at(diagonal_, k) += sine * mixed;
    at(diagonal_, k + 1) -= sine * mixed;
    at(beside_, k) = cosine * mixed - at(beside_, k);
    rotate_pair(kernels_, cosine, sine, basis_.stride(), basis_.data(k), basis_.data(k + 1));
  }

  Kernels kernels_;
  std::vector<double> diagonal_;
  /// T(k, k + 1), and a last zero.
  std::vector<double> beside_;
  PaddedMatrix<double> basis_;
};

/// Decomposes a symmetric matrix that is not empty. Costs O(rows^3).
inline SymmetricEigen symmetric_eigen(Kernels kernels, PaddedMatrix<double> matrix) {
  const Index size = matrix.rows();
  double scale = std::numeric_limits<double>::min();
  for (Index i = 0; i < size; ++i) {
    for (Index j = 0; j < size; ++j) {
      scale = std::max(scale, std::abs(matrix(i, j)));
    }
  }
  for (Index i = 0; i < size; ++i) {
    matrix.scale_row(i, 1 / scale);
  }
  Tridiagonal form(kernels, std::move(matrix));
  form.diagonalise();

  const std::vector<Index> order = top_ids(ids_in({0, size}), size, [&](Index i) { return at(form.diagonal(), i); });
  SymmetricEigen eigen{std::vector<double>(order.size()), pick_rows(form.basis(), order)};
  for (Index i = 0; i < size; ++i) {
    at(eigen.values, i) = scale * at(form.diagonal(), at(order, i));
  }
  return eigen;
}

}  // namespace kedge::detail
