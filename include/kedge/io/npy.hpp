#pragma once

#include <cstdint>
#include <ostream>
#include <span>
#include <string>
#include <string_view>

#include "kedge/core/bytes.hpp"
#include "kedge/io/sink.hpp"

namespace kedge {

namespace detail {

template <Real Scalar>
void write_npy_header(std::ostream& out, Index rows, Index cols) {
  constexpr std::string_view magic("\x93NUMPY\x01\x00", 8);
  std::string description =
      concat("{'descr': '<f", sizeof(Scalar), "', 'fortran_order': False, 'shape': (", rows, ", ", cols, "), }");
  // The data start at a multiple of 64 bytes; 128 leaves room for any shape.
  description.resize(128 - magic.size() - sizeof(std::uint16_t) - 1, ' ');
  description += '\n';
  ByteWriter header;
  header.raw(magic);
  header.number(static_cast<std::uint16_t>(description.size()));
  out << header.bytes() << description;
}

template <Real Scalar>
void write_npy_rows(std::ostream& out, const Eigen::Ref<const Matrix<Scalar>>& rows) {
  for (Index i = 0; i < rows.rows(); ++i) {
    out << bytes_of(std::span(rows.data() + i * rows.outerStride(), to_size(rows.cols())));
  }
}

}  // namespace detail

/// Writes a matrix as a two-dimensional NumPy array: float64 if it is double, otherwise float32.
template <class Derived>
void write_npy(const Sink& sink, const Eigen::MatrixBase<Derived>& matrix) {
  using Scalar = detail::ScalarOf<Derived>;
  sink.write([&](std::ostream& out) {
    detail::write_npy_header<Scalar>(out, matrix.rows(), matrix.cols());
    detail::write_npy_rows<Scalar>(out, matrix.template cast<Scalar>());
  });
}

/// Writes a NumPy array a few rows at a time, for a matrix that does not fit in memory. It calls `fill(append)`, which
/// must call `append` with each block of rows. The blocks have `columns` columns, and `rows` rows in all.
template <Real Scalar = float, class Fill>
void write_npy_blocks(const Sink& sink, Index rows, Index columns, const Fill& fill) {
  sink.write([&](std::ostream& out) {
    detail::write_npy_header<Scalar>(out, rows, columns);
    Index written = 0;
    fill([&](const Matrix<Scalar>& block) {
      detail::require(block.cols() == columns, "each block must have ", columns, " columns, got ", block.cols());
      detail::write_npy_rows<Scalar>(out, block);
      written += block.rows();
    });
    detail::require(written == rows, "the blocks must have ", rows, " rows in all, got ", written);
  });
}

}  // namespace kedge
