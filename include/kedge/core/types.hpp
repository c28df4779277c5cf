#pragma once

#include <Eigen/Core>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "kedge/core/build_flags.hpp"

namespace kedge {

/// Sizes and ids have this signed type. Ids count from 0.
using Index = Eigen::Index;

/// Sparse documents store a word's id in this type. The id is the word's column in the counts and its row in Phi.
using WordId = std::int32_t;

/// kedge computes in these types, which are float and double.
template <class T>
concept Real = std::same_as<T, float> || std::same_as<T, double>;

/// Phi and Theta have this Eigen type. It is row-major, so the topics of one word or one document are contiguous.
template <Real Scalar = float>
using Matrix = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// A functor sees rows of a trainer's matrix through this view. It is an Eigen array, so `*` is entrywise. `T` is float
/// or double, and is const if the view is only for reading.
template <class T>
using BlockView = Eigen::Map<
    std::conditional_t<std::is_const_v<T>,
                       const Eigen::Array<std::remove_const_t<T>, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>,
                       Eigen::Array<std::remove_const_t<T>, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>>,
    Eigen::Unaligned, Eigen::OuterStride<>>;

/// A functor sees one row through this view. It is an Eigen array, so `*` is entrywise. `T` is float or double, and is
/// const if the view is only for reading.
template <class T>
using RowView =
    Eigen::Map<std::conditional_t<std::is_const_v<T>, const Eigen::Array<std::remove_const_t<T>, 1, Eigen::Dynamic>,
                                  Eigen::Array<std::remove_const_t<T>, 1, Eigen::Dynamic>>>;

namespace detail {

template <Real Scalar>
using Row = Eigen::Array<Scalar, 1, Eigen::Dynamic>;

template <class Input>
concept HoldsDoubles = std::same_as<typename std::remove_cvref_t<Input>::Scalar, double>;

/// The type to compute in for an input of unstated precision: double stays double, all else becomes float.
template <class Input>
using ScalarOf = std::conditional_t<HoldsDoubles<Input>, double, float>;

/// Standard containers count without a sign, and Eigen with one.
constexpr std::size_t to_size(Index index) { return static_cast<std::size_t>(index); }

template <class Container>
constexpr decltype(auto) at(Container&& container, Index index) {
  return std::forward<Container>(container)[to_size(index)];
}

/// The items at those of the indices that it has.
template <class T>
std::vector<T> picked(const std::vector<T>& items, std::span<const Index> indices) {
  std::vector<T> kept;
  for (const Index index : indices) {
    if (index < std::ssize(items)) {
      kept.push_back(at(items, index));
    }
  }
  return kept;
}

/// For each index below `size`, its position among `indices`, or -1.
inline std::vector<Index> positions_in(std::span<const Index> indices, Index size) {
  std::vector<Index> positions(to_size(size), -1);
  for (Index i = 0; i < std::ssize(indices); ++i) {
    at(positions, at(indices, i)) = i;
  }
  return positions;
}

/// A probability below this counts as zero, so that count / probability and its sums stay finite.
template <Real Scalar>
inline constexpr auto least_probability = static_cast<Scalar>(std::same_as<Scalar, float> ? 1e-20 : 1e-100);

}  // namespace detail
}  // namespace kedge
