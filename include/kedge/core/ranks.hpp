#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "kedge/core/padded_matrix.hpp"

namespace kedge::detail {

/// The processes that each hold a share of the documents: one, unless mpi/ fills this in. Every rank must make the
/// same calls in the same order, and gets the same results.
struct Ranks {
  int rank = 0;
  int size = 1;
  std::function<void(std::span<float>)> sum_floats{};
  std::function<void(std::span<double>)> sum_doubles{};
  std::function<std::vector<std::string>(const std::string&)> gather_texts{};

  /// Replaces each number with its sum over the ranks.
  template <Real Scalar>
  [[gnu::noinline]] void sum(std::span<Scalar> numbers) const {
    if (size == 1 || numbers.empty()) {
      return;
    }
    if constexpr (std::same_as<Scalar, float>) {
      sum_floats(numbers);
    } else {
      sum_doubles(numbers);
    }
  }

  template <Real Scalar>
  void sum(PaddedMatrix<Scalar>& matrix) const {
    sum(std::span(matrix.data(), to_size(matrix.rows() * matrix.stride())));
  }

  template <class Derived>
  void sum(Eigen::PlainObjectBase<Derived>& matrix) const {
    sum(std::span(matrix.data(), to_size(matrix.size())));
  }

  /// Whole numbers are exact up to 2^53.
  template <class... Numbers>
  void sum_each(Numbers&... numbers) const {
    std::array<double, sizeof...(Numbers)> all{static_cast<double>(numbers)...};
    sum(std::span<double>(all));
    auto total = all.begin();
    ((numbers = static_cast<Numbers>(*total++)), ...);
  }

  [[nodiscard]] bool any(bool condition) const {
    sum_each(condition);
    return condition;
  }

  /// Every rank's text, in the order of the ranks.
  [[nodiscard]] std::vector<std::string> gather(const std::string& text) const {
    return size == 1 ? std::vector{text} : gather_texts(text);
  }

  /// Gathers one number from each rank.
  [[nodiscard]] std::vector<Index> gather(Index number) const {
    std::vector<double> all(to_size(size));
    at(all, rank) = static_cast<double>(number);
    sum(std::span(all));
    std::vector<Index> whole(all.size());
    std::ranges::transform(all, whole.begin(), [](double x) { return static_cast<Index>(x); });
    return whole;
  }
};

}  // namespace kedge::detail
