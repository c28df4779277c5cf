#pragma once

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

#include <algorithm>
#include <limits>
#include <type_traits>
#include <utility>

#include "kedge/core/dense_kernels.hpp"
#include "kedge/core/random.hpp"

namespace kedge::detail {

template <Real Scalar>
inline constexpr auto epsilon = static_cast<double>(std::numeric_limits<Scalar>::epsilon());

/// A matrix T that makes the columns of X T orthonormal, from the Cholesky factor of `gram` = X' X. A shift of the
/// size of its rounding error keeps that defined for dependent columns, which come out short instead.
template <Real Scalar, class Gram>
Gram orthonormaliser(const Gram& gram) {
  require(gram.allFinite(), "the co-occurrence overflowed");
  const Eigen::VectorXd scale = gram.diagonal().unaryExpr([](double x) { return x > 0 ? 1 / std::sqrt(x) : 0.0; });
  Eigen::LLT<Gram> cholesky;
  for (double shift = 8 * epsilon<Scalar>;; shift *= 8) {
    Eigen::MatrixXd scaled = scale.asDiagonal() * gram * scale.asDiagonal();
    scaled.diagonal().array() += shift;
    if (cholesky.compute(scaled).info() == Eigen::Success) {
      break;
    }
  }
  const Eigen::MatrixXd inverse = cholesky.matrixU().solve(Eigen::MatrixXd::Identity(gram.rows(), gram.cols()));
  return scale.asDiagonal() * inverse;
}

/// out = x with its columns made orthonormal.
template <Real Scalar>
void orthonormalise(const Execution& execution, const PaddedMatrix<Scalar>& x, PaddedMatrix<Scalar>& out) {
  const Eigen::MatrixXd gram = inner_products(execution, x, x, Shape::upper);
  PaddedMatrix<Scalar> transform;
  run_serially([&] { transform = PaddedMatrix<Scalar>(orthonormaliser<Scalar>(gram)); });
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
  /// Of the subspace, for going on from.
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

  const Eigen::MatrixXd reduced = inner_products(execution, basis, image, Shape::upper);

  Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver;
  run_serially([&] { solver.compute(reduced); });
  const Eigen::VectorXd values = solver.eigenvalues().reverse();
  const double noise = 64 * epsilon<Scalar> * values.cwiseAbs().maxCoeff();
  const Index kept = std::min(rank, (values.array() > noise).count());

  Eigenpairs<Scalar> pairs{values.head(kept), PaddedMatrix<Scalar>(image.rows(), kept),
                           values.cwiseAbs().minCoeff() <= noise};
  const PaddedMatrix<Scalar> rotation(solver.eigenvectors().rightCols(kept).rowwise().reverse());
  multiply(execution, image, rotation, pairs.images);
  pairs.basis = std::move(basis);
  return pairs;
}

}  // namespace kedge::detail
