#pragma once

#include <nanobind/ndarray.h>

#include <cstdint>
#include <map>

#include "interpreter.hpp"

namespace kedge::python {

template <class Number>
using Array = nb::ndarray<const Number, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using Strings = std::vector<std::string>;

/// A corpus, and the arrays that it may have borrowed.
struct Input {
  Corpus<> corpus;
  std::vector<nb::ndarray<nb::ro>> arrays{};
};

template <class Id>
Input from_sparse(const Array<float>& counts, const Array<Id>& words, const Array<Id>& offsets, Index width) {
  const Eigen::Map<const Eigen::SparseMatrix<float, Eigen::RowMajor, Id>> matrix(
      static_cast<Index>(offsets.size()) - 1, width, static_cast<Index>(counts.size()), offsets.data(), words.data(),
      counts.data());
  return {Corpus<>(matrix), {nb::ndarray<nb::ro>(counts), nb::ndarray<nb::ro>(words)}};
}

inline Input from_dense(const nb::ndarray<const float, nb::ndim<2>, nb::c_contig, nb::device::cpu>& counts) {
  return {Corpus<>(Eigen::Map<const Matrix<>>(counts.data(), static_cast<Index>(counts.shape(0)),
                                              static_cast<Index>(counts.shape(1))))};
}

inline Input described(const Input& input, Strings words, const std::map<std::string, Strings>& columns,
                       Strings texts) {
  DocumentInfo info{.openings = std::move(texts)};
  for (const auto& [name, cells] : columns) {
    info.metadata.emplace_back(name, cells);
  }
  return {Corpus<>(input.corpus, Vocabulary(std::move(words)), std::move(info)), input.arrays};
}

}  // namespace kedge::python
