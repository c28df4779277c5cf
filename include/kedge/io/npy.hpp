#pragma once

#include <filesystem>
#include <string>

#include "kedge/io/bytes.hpp"
#include "kedge/io/files.hpp"

namespace kedge {

/// Writes a matrix as a two-dimensional NumPy array: float64 if it is double, otherwise float32.
template <class Derived>
void write_npy(const std::filesystem::path& path, const Eigen::MatrixBase<Derived>& matrix) {
  using Scalar = detail::ScalarOf<Derived>;
  const Eigen::Ref<const Matrix<Scalar>> rows = matrix.template cast<Scalar>();
  constexpr std::string_view magic("\x93NUMPY\x01\x00", 8);
  std::string description = detail::concat("{'descr': '<f", sizeof(Scalar), "', 'fortran_order': False, 'shape': (",
                                           rows.rows(), ", ", rows.cols(), "), }");
  // The data start at a multiple of 64 bytes; 128 leaves room for any shape.
  description.resize(128 - magic.size() - sizeof(std::uint16_t) - 1, ' ');
  description += '\n';
  detail::ByteWriter header;
  header.raw(magic);
  header.number(static_cast<std::uint16_t>(description.size()));
  header.raw(description);
  detail::write_file(path, [&](std::ostream& out) {
    out << header.bytes();
    for (Index i = 0; i < rows.rows(); ++i) {
      out << detail::bytes_of(std::span(rows.data() + i * rows.outerStride(), detail::to_size(rows.cols())));
    }
  });
}

}  // namespace kedge
