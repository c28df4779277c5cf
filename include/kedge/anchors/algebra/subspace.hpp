#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>
#include <utility>
#include <vector>

#include "kedge/anchors/algebra/cholesky.hpp"
#include "kedge/anchors/algebra/symmetric_eigen.hpp"
#include "kedge/core/random.hpp"
#include "kedge/core/simd/dense_kernels.hpp"

namespace kedge::detail {

template <Real Scalar>
inline constexpr auto epsilon = static_cast<double>(std::numeric_limits<Scalar>::epsilon());

/// The largest eigenvalue that is only rounding error, in a matrix that was computed in `Scalar`.
template <Real Scalar>
double noise_in(const SymmetricEigen& eigen) {
  return 64 * epsilon<Scalar> * eigen.norm();
}

/// A matrix T that makes the columns of X T orthonormal, from the Cholesky factor of `gram` = X' X. A shift of the
/// size of its rounding error keeps that defined for dependent columns, which come out short instead.
template <Real Scalar>
PaddedMatrix<double> orthonormaliser(Kernels kernels, const Matrix<double>& gram) {
  const Index size = gram.rows();
  std::vector<double> scales(to_size(size));
  for (Index i = 0; i < size; ++i) {
    at(scales, i) = gram(i, i) > 0 ? 1 / std::sqrt(gram(i, i)) : 0;
  }
  for (double shift = 8 * epsilon<Scalar>;; shift *= 8) {
    PaddedMatrix<double> scaled(size, size);
    PaddedMatrix<double> lower(size, size);
    for (Index i = 0; i < size; ++i) {
      for (Index j = i; j < size; ++j) {
        require(std::isfinite(gram(i, j)), "the co-occurrence overflowed");
        scaled(i, j) = at(scales, i) * gram(i, j) * at(scales, j);
      }
      scaled(i, i) += shift;
      lower(i, i) = at(scales, i);
    }
    if (cholesky_solve(kernels, scaled, lower)) {
      return lower.transposed();
    }
  }
}

/// out = x with its columns made orthonormal.
template <Real Scalar>
void orthonormalise(const Execution& execution, const PaddedMatrix<Scalar>& x, PaddedMatrix<Scalar>& out) {
  const Matrix<double> gram = inner_products(execution, x, x, Shape::upper);
  PaddedMatrix<Scalar> transform;
  run_serially([&] { transform = PaddedMatrix<Scalar>(orthonormaliser<Scalar>(execution.kernels, gram).view()); });
  multiply(execution, x, transform, out, Shape::upper);
}

template <Real Scalar>
PaddedMatrix<Scalar> random_basis(Index rows, Index cols, Random random) {
  PaddedMatrix<Scalar> basis(rows, cols);
  for (Index i = 0; i < rows; ++i) {
    // Uniform on (-1, 1), which unlike +-1 has full rank at any size. One draw serves four entries.
    std::uint64_t bits = 0;
    for (Index j = 0; j < cols; ++j, bits >>= 16U) {
      bits = j % 4 == 0 ? random.bits() : bits;
      basis.data(i)[j] = (static_cast<Scalar>(static_cast<int>(bits & 0xffffU)) - Scalar{32767.5}) / 32768;
    }
  }
  return basis;
}

/// The algebraically largest positive eigenvalues of a symmetric operator A, and A U for their eigenvectors U.
template <Real Scalar>
struct Eigenpairs {
  Eigen::VectorXd values;
  PaddedMatrix<Scalar> images;
  /// The subspace reached eigenvalues that are zero, so a wider one would find no more.
  bool is_complete = false;
  /// The subspace's basis, from which a later search can start.
  PaddedMatrix<Scalar> basis{};
};

/// out = A x. `Scalar` is not deduced from it, so that any function object converts.
template <Real Scalar>
using Multiply = std::type_identity_t<FunctionRef<void(const PaddedMatrix<Scalar>& x, PaddedMatrix<Scalar>& out)>>;

/// Subspace iteration from the columns of `basis`, then Rayleigh-Ritz. Keeps at most `rank` pairs, and none whose
/// value is rounding error. Costs `rounds` + 1 products with the operator.
template <Real Scalar>
Eigenpairs<Scalar> top_eigenpairs(const Execution& execution, Multiply<Scalar> apply, PaddedMatrix<Scalar> basis,
                                  Index rank, int rounds) {
  PaddedMatrix<Scalar> image(basis.rows(), basis.cols());
  for (int round = 0; round < rounds; ++round) {
    apply(basis, image);
    orthonormalise(execution, image, basis);
  }
  apply(basis, image);

  const PaddedMatrix<double> reduced(inner_products(execution, basis, image, Shape::upper));
  SymmetricEigen eigen;
  run_serially([&] { eigen = symmetric_eigen(execution.kernels, reduced); });

  const double noise = noise_in<Scalar>(eigen);
  Index positive = 0;
  bool is_complete = false;
  for (const double value : eigen.values) {
    positive += value > noise ? 1 : 0;
    is_complete = is_complete || std::abs(value) <= noise;
  }
  const Index kept = std::min(rank, positive);

  Eigenpairs<Scalar> pairs{Eigen::VectorXd(kept), PaddedMatrix<Scalar>(image.rows(), kept), is_complete};
  std::copy_n(eigen.values.data(), kept, pairs.values.data());
  multiply(execution, image, PaddedMatrix<Scalar>(eigen.vectors.view({0, kept})).transposed(), pairs.images);
  pairs.basis = std::move(basis);
  return pairs;
}

}  // namespace kedge::detail
