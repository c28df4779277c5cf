#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <new>
#include <span>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include "kedge/core/parallel.hpp"
#include "kedge/core/types.hpp"

namespace kedge::detail {

/// The size of a cache line and of the widest vector.
inline constexpr int line_bytes = 64;

inline constexpr std::size_t huge_page_bytes = std::size_t{2} << 20U;

/// With small pages, filling new memory is mostly page faults, and reading rows in no order misses the translation
/// cache. Only a hint.
inline void advise_huge_pages([[maybe_unused]] void* data, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (bytes >= huge_page_bytes && std::align(huge_page_bytes, huge_page_bytes, data, bytes) != nullptr) {
    madvise(data, bytes, MADV_HUGEPAGE);
  }
#endif
}

template <Real Scalar>
[[gnu::noinline]] Matrix<Scalar> uninitialised(Index rows, Index cols) {
  Matrix<Scalar> matrix(rows, cols);
  advise_huge_pages(matrix.data(), to_size(matrix.size()) * sizeof(Scalar));
  return matrix;
}

template <class T>
struct LineAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming)

  LineAllocator() = default;
  template <class U>
  explicit LineAllocator(const LineAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) {
    void* data = ::operator new(count * sizeof(T), alignment(count));
    advise_huge_pages(data, count * sizeof(T));
    return static_cast<T*>(data);
  }
  void deallocate(T* data, std::size_t count) { ::operator delete(data, alignment(count)); }
  bool operator==(const LineAllocator&) const = default;

 private:
  static std::align_val_t alignment(std::size_t count) {
    return std::align_val_t{count * sizeof(T) >= huge_page_bytes ? huge_page_bytes : line_bytes};
  }
};

/// A row-major matrix whose rows are whole, aligned cache lines. The padding is zero and stays so, which lets
/// kernels run over it with no remainder loop. Equal alignment also makes Eigen round every row alike.
template <Real Scalar>
class PaddedMatrix {
 public:
  /// The numbers in a cache line.
  static constexpr Index line = line_bytes / sizeof(Scalar);

  PaddedMatrix() = default;

  // Whatever allocates or loops stays out of line, as hundreds of callers would each compile a copy.
  [[gnu::noinline]] PaddedMatrix(const PaddedMatrix&) = default;
  [[gnu::noinline]] PaddedMatrix(PaddedMatrix&&) noexcept = default;
  [[gnu::noinline]] PaddedMatrix& operator=(const PaddedMatrix&) = default;
  [[gnu::noinline]] PaddedMatrix& operator=(PaddedMatrix&&) noexcept = default;
  [[gnu::noinline]] ~PaddedMatrix();

  /// All zeros.
  [[gnu::noinline]] PaddedMatrix(Index rows, Index cols)
      : rows_(rows), cols_(cols), stride_(padded(cols)), data_(to_size(rows * stride_)) {}

  /// Stored matrices, maps, blocks and transposes share one loop. Any other expression compiles an assignment of its
  /// own.
  template <class Derived>
  explicit PaddedMatrix(const Eigen::DenseBase<Derived>& source) : PaddedMatrix(source.rows(), source.cols()) {
    if constexpr ((Derived::Flags & Eigen::DirectAccessBit) != 0) {
      copy_from(source.derived().data(), source.rowStride(), source.colStride());
    } else {
      view() = source.derived().array().template cast<Scalar>();
    }
  }

  static PaddedMatrix constant(Index rows, Index cols, Scalar value) {
    PaddedMatrix matrix(rows, cols);
    for (Index i = 0; i < rows; ++i) {
      std::fill_n(matrix.data(i), cols, value);
    }
    return matrix;
  }

  /// `cols` rounded up to whole lines.
  static Index padded(Index cols) { return (cols + line - 1) / line * line; }

  /// The memory that a matrix would take. In double, so that absurd sizes cannot overflow.
  static double bytes(Index rows, Index cols) {
    return static_cast<double>(rows) * std::ceil(static_cast<double>(cols) / line) * line_bytes;
  }

  [[nodiscard]] Index rows() const { return rows_; }
  [[nodiscard]] Index cols() const { return cols_; }
  [[nodiscard]] Index stride() const { return stride_; }

  [[nodiscard]] Scalar* data(Index row = 0) { return data_.data() + row * stride_; }
  [[nodiscard]] const Scalar* data(Index row = 0) const { return data_.data() + row * stride_; }

  [[nodiscard]] Scalar& operator()(Index row, Index col) { return data(row)[col]; }
  [[nodiscard]] Scalar operator()(Index row, Index col) const { return data(row)[col]; }

  [[nodiscard]] RowView<Scalar> row(Index row) { return {data(row), cols_}; }
  [[nodiscard]] RowView<const Scalar> row(Index row) const { return {data(row), cols_}; }

  [[nodiscard]] BlockView<Scalar> view(Range rows) {
    return {data(rows.begin), rows.size(), cols_, Eigen::OuterStride<>(stride_)};
  }
  [[nodiscard]] BlockView<const Scalar> view(Range rows) const {
    return {data(rows.begin), rows.size(), cols_, Eigen::OuterStride<>(stride_)};
  }
  [[nodiscard]] BlockView<Scalar> view() { return view({0, rows_}); }
  [[nodiscard]] BlockView<const Scalar> view() const { return view({0, rows_}); }

  [[nodiscard, gnu::noinline]] Matrix<Scalar> unpadded() const {
    Matrix<Scalar> matrix = uninitialised<Scalar>(rows_, cols_);
    for (Index i = 0; i < rows_; ++i) {
      std::copy_n(data(i), cols_, matrix.data() + i * cols_);
    }
    return matrix;
  }

  [[nodiscard]] PaddedMatrix transposed() const {
    PaddedMatrix result(cols_, rows_);
    result.copy_from(data(), 1, stride_);
    return result;
  }

  void set_zero(Range rows) { std::fill(data(rows.begin), data(rows.end), Scalar{0}); }

  [[gnu::noinline]] void scale_row(Index row, Scalar factor) {
    Scalar* entries = data(row);
    for (Index j = 0; j < cols_; ++j) {
      entries[j] *= factor;
    }
  }

  /// Overwrites the start of a row with a row of `source`, which is no wider. They may be the same row.
  [[gnu::noinline]] void copy_row(Index row, const PaddedMatrix& source, Index source_row) {
    if (source.cols_ > 0) {
      std::memmove(data(row), source.data(source_row), to_size(source.cols_) * sizeof(Scalar));
    }
  }

  /// Row ranges for a parallel sweep: small enough to stay in cache and to be summed in float.
  [[nodiscard]] Ranges row_ranges() const { return split_evenly(rows_, 128); }

 private:
  template <class Number>
  [[gnu::noinline]] void copy_from(const Number* source, Index row_stride, Index col_stride) {
    for (Index i = 0; i < rows_ && cols_ > 0; ++i) {
      const Number* from = source + i * row_stride;
      if (std::same_as<Number, Scalar> && col_stride == 1) {
        std::memcpy(data(i), from, to_size(cols_) * sizeof(Scalar));
        continue;
      }
      for (Index j = 0; j < cols_; ++j) {
        data(i)[j] = static_cast<Scalar>(from[j * col_stride]);
      }
    }
  }

  Index rows_ = 0;
  Index cols_ = 0;
  Index stride_ = 0;
  std::vector<Scalar, LineAllocator<Scalar>> data_;
};

// Outside the class, or `extern template` below would not cover it.
template <Real Scalar>
PaddedMatrix<Scalar>::~PaddedMatrix() = default;

template <Real Scalar>
PaddedMatrix<Scalar> pick_rows(const PaddedMatrix<Scalar>& matrix, std::span<const Index> ids) {
  PaddedMatrix<Scalar> picked(std::ssize(ids), matrix.cols());
  for (Index i = 0; i < picked.rows(); ++i) {
    picked.copy_row(i, matrix, at(ids, i));
  }
  return picked;
}

// The linker could otherwise give the library a caller's unoptimised copies.
#ifdef KEDGE_COMPILED
extern template class PaddedMatrix<float>;
extern template class PaddedMatrix<double>;
#endif

}  // namespace kedge::detail
