#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <numeric>
#include <span>
#include <vector>

#include "kedge/core/simd/dense_kernels.hpp"
#include "kedge/core/simd/row_kernels.hpp"

namespace kedge::detail {

/// What the anchor stages know of each word, whichever form Q has.
struct WordStatistics {
  /// p_w, the row sums of Q.
  Eigen::VectorXd probabilities;
  /// Documents of two or more tokens that hold the word. Empty for a user's own Q.
  std::vector<Index> frequencies;
};

/// 1 / p, or 0 for a word that never co-occurs.
template <Real Scalar>
Scalar reciprocal(double p) {
  return p >= static_cast<double>(least_probability<Scalar>) ? static_cast<Scalar>(1 / p) : 0;
}

template <Real Scalar>
void divide_rows(PaddedMatrix<Scalar>& matrix, const Eigen::VectorXd& probabilities) {
  for (Index w = 0; w < matrix.rows(); ++w) {
    matrix.row(w) *= reciprocal<Scalar>(probabilities[w]);
  }
}

template <Real Scalar>
void scale_columns(const Execution& execution, PaddedMatrix<Scalar>& matrix, const std::vector<Scalar>& factors) {
  parallel_for(execution, matrix.row_ranges(), [&](Range rows) {
    for (Index i = rows.begin; i < rows.end; ++i) {
      for (Index j = 0; j < matrix.cols(); ++j) {
        matrix(i, j) *= at(factors, j);
      }
    }
  });
}

/// Q as the algorithms use it.
template <Real Scalar>
struct Operator {
  Execution execution;
  WordStatistics statistics;
  std::function<void(const PaddedMatrix<Scalar>& x, PaddedMatrix<Scalar>& out)> multiply;
  /// The rows of Q of some words.
  std::function<PaddedMatrix<double>(std::span<const Index> ids)> rows;
  /// If there are far more documents than so many topics need, it gives the `multiply` of a sample, and else nothing.
  std::function<decltype(multiply)(Index topics, std::uint64_t seed)> sample = [](Index, std::uint64_t) {
    return nullptr;
  };

  [[nodiscard]] Index words() const { return statistics.probabilities.size(); }

  /// Q x with each row divided by p_w: the product with the matrix of p(other word | word).
  [[nodiscard]] PaddedMatrix<Scalar> conditional_product(const PaddedMatrix<Scalar>& x) const {
    PaddedMatrix<Scalar> out(words(), x.cols());
    multiply(x, out);
    divide_rows(out, statistics.probabilities);
    return out;
  }

  /// The given columns of Q, which are also its rows.
  [[nodiscard]] PaddedMatrix<Scalar> columns(std::span<const Index> ids) const {
    return PaddedMatrix<Scalar>(rows(ids).view().transpose());
  }

  /// The rows p(. | word) of the given words, as columns.
  [[nodiscard]] PaddedMatrix<Scalar> conditional_columns(std::span<const Index> ids) const {
    PaddedMatrix<Scalar> out = columns(ids);
    std::vector<Scalar> factors(ids.size());
    for (Index j = 0; j < out.cols(); ++j) {
      at(factors, j) = reciprocal<Scalar>(statistics.probabilities[at(ids, j)]);
    }
    scale_columns(execution, out, factors);
    return out;
  }
};

/// The operator of a symmetric, non-negative matrix, scaled to sum 1.
template <Real Scalar>
Operator<Scalar> dense_operator(const Execution& execution, PaddedMatrix<Scalar> q, std::vector<Index> frequencies) {
  Eigen::VectorXd sums(q.rows());
  for (Index w = 0; w < q.rows(); ++w) {
    sums[w] = std::accumulate(q.data(w), q.data(w) + q.cols(), 0.0);
  }
  const double total = sums.sum();
  require_positive("the sum of Q", total);
  sums /= total;
  for (Scalar& entry : std::span(q.data(), to_size(q.rows() * q.stride()))) {
    entry = static_cast<Scalar>(static_cast<double>(entry) / total);
  }
  const auto matrix = std::make_shared<const PaddedMatrix<Scalar>>(std::move(q));
  return {execution,
          {std::move(sums), std::move(frequencies)},
          [matrix, execution](const auto& x, auto& out) { multiply(execution, *matrix, x, out); },
          [matrix](std::span<const Index> ids) { return PaddedMatrix<double>(pick_rows(*matrix, ids).view()); }};
}

/// Columns of Q or of a projection taken at a time, which bounds the memory that they need.
inline constexpr Index column_batch = 128;

}  // namespace kedge::detail
