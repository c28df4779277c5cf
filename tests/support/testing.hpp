#pragma once

// Catch2 v2 or v3, and what most tests share.

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <limits>
#include <string>
#include <vector>

#include "kedge/core/execution.hpp"
#include "kedge/core/random.hpp"

namespace kedge::test {

using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

using Dense = Matrix<double>;

inline auto says(const std::string& text) {
#if __has_include(<catch2/catch_all.hpp>)
  return Catch::Matchers::ContainsSubstring(text);
#else
  return Catch::Matchers::Contains(text);
#endif
}

inline constexpr double nan = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// The largest difference between entries. Infinite if the shapes differ or an entry is NaN.
inline double max_difference(const Matrix<double>& a, const Matrix<double>& b) {
  if (a.rows() != b.rows() || a.cols() != b.cols() || a.hasNaN() || b.hasNaN()) {
    return infinity;
  }
  return a.size() == 0 ? 0 : (a - b).cwiseAbs().maxCoeff();
}

template <class A, class B>
double distance(const Eigen::DenseBase<A>& a, const Eigen::DenseBase<B>& b) {
  return max_difference(a.derived().matrix().template cast<double>(), b.derived().matrix().template cast<double>());
}

template <class Derived>
bool has_distributions_in_columns(const Eigen::MatrixBase<Derived>& matrix) {
  const auto& entries = matrix.template cast<double>();
  return (entries.array() >= 0).all() && ((entries.colwise().sum().array() - 1).abs() < 1e-5).all();
}

inline Matrix<double> random_matrix(Index rows, Index cols, std::uint64_t seed) {
  detail::Random random(seed);
  Matrix<double> matrix(rows, cols);
  for (Index i = 0; i < matrix.size(); ++i) {
    matrix(i) = random.uniform();
  }
  return matrix;
}

/// Whole counts, two thirds of them zero.
inline Matrix<double> random_counts(Index documents, Index words, std::uint64_t seed) {
  return (random_matrix(documents, words, seed).array() * 12 - 7).floor().max(0);
}

inline Matrix<double> by_columns(Matrix<double> matrix) {
  matrix.array().rowwise() /= matrix.colwise().sum().array().eval();
  return matrix;
}

inline Matrix<double> by_rows(const Matrix<double>& matrix) { return by_columns(matrix.transpose()).transpose(); }

inline std::vector<Kernels> supported_kernels() {
  std::vector<Kernels> supported;
  for (const Kernels kernels : {Kernels::portable, Kernels::avx2, Kernels::avx512}) {
    if (is_supported(kernels)) {
      supported.push_back(kernels);
    }
  }
  return supported;
}

}  // namespace kedge::test
