#pragma once

// Checks and normalisation for matrices of probabilities that a user hands in.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <span>
#include <string_view>

#include "kedge/core/error.hpp"
#include "kedge/core/modality_ids.hpp"

namespace kedge::detail {

template <Real Scalar>
void require_non_negative(std::string_view name, const Matrix<Scalar>& matrix) {
  // Legal numbers but -0 have the lowest bit patterns, and a maximum of those is vectorised.
  using Bits = std::conditional_t<std::same_as<Scalar, float>, std::uint32_t, std::uint64_t>;
  Bits highest = 0;
  for (const Scalar entry : std::span(matrix.data(), to_size(matrix.size()))) {
    highest = std::max(highest, std::bit_cast<Bits>(entry));
  }
  for (Index i = 0; highest > std::bit_cast<Bits>(std::numeric_limits<Scalar>::max()) && i < matrix.rows(); ++i) {
    for (Index j = 0; j < matrix.cols(); ++j) {
      const Scalar entry = matrix(i, j);
      require(entry >= 0 && entry <= std::numeric_limits<Scalar>::max(), name, "(", i, ", ", j, ") is ", entry,
              "; entries must be finite and at least 0");
    }
  }
}

/// Sums that are 1 up to rounding are left alone, so that normalising twice changes no bit.
template <Real Scalar>
bool sums_to_one(double sum) {
  return std::abs(sum - 1) <= (std::same_as<Scalar, float> ? 1e-5 : 1e-12);
}

/// Modalities x columns.
template <Real Scalar>
Matrix<double> column_sums(const Matrix<Scalar>& matrix, ModalityIds modality_of) {
  Matrix<double> sums = Matrix<double>::Zero(modality_of.count, matrix.cols());
  for (Index i = 0; i < matrix.rows(); ++i) {
    double* sum = sums.data() + modality_of[i] * sums.cols();
    const Scalar* row = matrix.data() + i * matrix.cols();
    for (Index j = 0; j < matrix.cols(); ++j) {
      sum[j] += static_cast<double>(row[j]);
    }
  }
  return sums;
}

template <Real Scalar>
Row<double> column_sums(const Matrix<Scalar>& matrix) {
  Row<double> sums(matrix.cols());
  std::copy_n(column_sums(matrix, {}).data(), matrix.cols(), sums.data());
  return sums;
}

/// `divisors` are the columns' sums.
template <Real Scalar>
void normalise_columns(Matrix<Scalar>& matrix, ModalityIds modality_of, Matrix<double> divisors) {
  bool is_normalised = true;
  for (double& divisor : std::span(divisors.data(), to_size(divisors.size()))) {
    divisor = divisor == 0 || sums_to_one<Scalar>(divisor) ? 1 : divisor;
    is_normalised = is_normalised && divisor == 1;
  }
  for (Index i = 0; !is_normalised && i < matrix.rows(); ++i) {
    const double* divisor = divisors.data() + modality_of[i] * divisors.cols();
    Scalar* row = matrix.data() + i * matrix.cols();
    for (Index j = 0; j < matrix.cols(); ++j) {
      row[j] = static_cast<Scalar>(static_cast<double>(row[j]) / divisor[j]);
    }
  }
}

/// Scales every column to sum 1 within each modality, except where it is all zero.
template <Real Scalar>
void normalise_columns(Matrix<Scalar>& matrix, ModalityIds modality_of = {}) {
  normalise_columns(matrix, modality_of, column_sums(matrix, modality_of));
}

enum class EmptyTopics : std::uint8_t { refuse, allow };

/// Checks a words x topics matrix and scales its columns to sum 1 within each modality.
template <Real Scalar>
Matrix<Scalar> checked_topics(std::string_view name, Matrix<Scalar> phi, EmptyTopics empty,
                              ModalityIds modality_of = {}) {
  require(phi.size() > 0, name, " must have at least one word and one topic, got ", phi.rows(), " x ", phi.cols());
  require_non_negative(name, phi);
  const Matrix<double> by_modality = column_sums(phi, modality_of);
  const Row<double> sums = column_sums(by_modality);
  for (Index t = 0; t < sums.size(); ++t) {
    require(std::isfinite(sums[t]), "topic ", t, " of ", name, " has entries too large to add up");
    require(sums[t] > 0 || empty == EmptyTopics::allow, "topic ", t, " of ", name, " is all zeros");
  }
  normalise_columns(phi, modality_of, by_modality);
  return phi;
}

/// Checks and converts any Eigen expression in the same way.
template <Real Scalar, class Derived>
Matrix<Scalar> to_topics(std::string_view name, const Eigen::MatrixBase<Derived>& phi, EmptyTopics empty) {
  return checked_topics<Scalar>(name, phi.template cast<Scalar>(), empty);
}

/// Checks a documents x topics matrix and scales its rows to sum 1.
template <Real Scalar>
Matrix<Scalar> checked_mixtures(std::string_view name, Matrix<Scalar> theta) {
  require_non_negative(name, theta);
  for (Index d = 0; d < theta.rows(); ++d) {
    const std::span row(theta.data() + d * theta.cols(), to_size(theta.cols()));
    const double sum = std::accumulate(row.begin(), row.end(), 0.0);
    require(sum > 0 && std::isfinite(sum), "row ", d, " of ", name, " must have a finite sum above 0, got ", sum);
    if (!sums_to_one<Scalar>(sum)) {
      for (Scalar& entry : row) {
        entry = static_cast<Scalar>(static_cast<double>(entry) / sum);
      }
    }
  }
  return theta;
}

}  // namespace kedge::detail
