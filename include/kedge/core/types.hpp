#pragma once

#include <Eigen/Core>

#include <concepts>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

namespace kedge {

using Index = Eigen::Index;

/// A word's column in the counts and its row in Phi, as sparse documents store it.
using WordId = std::int32_t;

/// The types that kedge computes in.
template <class T>
concept Real = std::same_as<T, float> || std::same_as<T, double>;

/// Row-major, so that the topics of one word (Phi) or one document (Theta) are contiguous.
template <Real Scalar = float>
using Matrix = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// Rows of a trainer's matrix as an Eigen array, so `*` is entrywise. `T` is a `Real`, const for reading only.
template <class T>
using BlockView = Eigen::Map<
    std::conditional_t<std::is_const_v<T>,
                       const Eigen::Array<std::remove_const_t<T>, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>,
                       Eigen::Array<std::remove_const_t<T>, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>>,
    Eigen::Unaligned, Eigen::OuterStride<>>;

/// One row, likewise.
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

}  // namespace detail
}  // namespace kedge
