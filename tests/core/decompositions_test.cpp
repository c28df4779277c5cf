// Our own decompositions, against Eigen's.

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

#include "kedge/anchors/algebra/cholesky.hpp"
#include "kedge/anchors/algebra/symmetric_eigen.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

Dense random_gram(Index size, Index rank) {
  const Dense factor = random_matrix(size, rank, 1);
  return factor.lazyProduct(factor.transpose());
}

/// Wilkinson's matrix, whose largest eigenvalues come in nearly equal pairs.
Dense with_close_pairs(Index size) {
  Dense matrix = Dense::Zero(size, size);
  for (Index i = 0; i < size; ++i) {
    matrix(i, i) = static_cast<double>(std::abs(i - size / 2));
    if (i > 0) {
      matrix(i, i - 1) = matrix(i - 1, i) = 1;
    }
  }
  return matrix;
}

/// `matrix` with each row and column a thousandth of the one before.
Dense graded(Dense matrix) {
  for (Index i = 0; i < matrix.rows(); ++i) {
    for (Index j = 0; j < matrix.cols(); ++j) {
      matrix(i, j) *= std::pow(1e-3, static_cast<double>(i + j));
    }
  }
  return matrix;
}

void check_eigenpairs(Kernels kernels, const Dense& matrix) {
  const Index size = matrix.rows();
  const detail::SymmetricEigen found = detail::symmetric_eigen(kernels, detail::PaddedMatrix<double>(matrix));
  const Eigen::VectorXd values = Eigen::Map<const Eigen::VectorXd>(found.values.data(), size);
  const Dense vectors = found.vectors.unpadded();
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> expected{Eigen::MatrixXd(matrix)};
  const double rounding = 1e-13 * expected.eigenvalues().cwiseAbs().maxCoeff();

  CHECK(distance(values, expected.eigenvalues().reverse()) <= rounding);
  CHECK(distance(vectors.lazyProduct(matrix), Dense(values.asDiagonal() * vectors)) <= rounding);
  CHECK(distance(vectors.lazyProduct(vectors.transpose()), Dense::Identity(size, size)) < 1e-13);
}

}  // namespace

TEST_CASE("eigenpairs match Eigen's, also where values repeat, vanish or differ hugely in size", "[core]") {
  const Kernels kernels = GENERATE(from_range(supported_kernels()));
  const Index size = GENERATE(1, 2, 3, 8, 9, 21, 70);
  CAPTURE(to_string(kernels), size);
  const Dense random = random_matrix(size, size, 2).array() - 0.5;
  const Dense indefinite = random + random.transpose();
  const std::vector<Dense> matrices{indefinite,
                                    1e-200 * indefinite,
                                    1e200 * indefinite,
                                    graded(indefinite),
                                    graded(indefinite).reverse(),
                                    random_gram(size, 2),
                                    with_close_pairs(size),
                                    Dense::Zero(size, size),
                                    Dense::Ones(size, size),
                                    Dense::Identity(size, size),
                                    Dense::Identity(size, size).rowwise().reverse()};
  for (std::size_t i = 0; i < matrices.size(); ++i) {
    CAPTURE(i);
    check_eigenpairs(kernels, matrices[i]);
  }
}

TEST_CASE("the Cholesky factor and its solution match Eigen's", "[core]") {
  const Kernels kernels = GENERATE(from_range(supported_kernels()));
  const Index size = GENERATE(1, 2, 8, 9, 70);
  CAPTURE(to_string(kernels), size);
  const Dense matrix = random_gram(size, size) + Dense::Identity(size, size);
  const Dense right = random_matrix(size, size, 2).triangularView<Eigen::Lower>();
  const Eigen::LLT<Dense> expected(matrix);

  detail::PaddedMatrix<double> factor(Dense(matrix.triangularView<Eigen::Upper>()));
  detail::PaddedMatrix<double> solution(right);
  REQUIRE(detail::cholesky_solve(kernels, factor, solution));
  CHECK(distance(Dense(factor.unpadded().triangularView<Eigen::Upper>()), Dense(expected.matrixU())) < 1e-12);
  CHECK(distance(solution.unpadded(), Dense(expected.matrixL().solve(right))) < 1e-12);
}

TEST_CASE("Cholesky refuses a matrix that is not positive definite", "[core]") {
  const double beside = GENERATE(1.0, 2.0, nan);
  detail::PaddedMatrix<double> matrix(Dense{{1, beside}, {beside, 1}});
  detail::PaddedMatrix<double> right(2, 2);
  CHECK(!detail::cholesky_solve(Kernels::portable, matrix, right));
}

}  // namespace kedge::test
