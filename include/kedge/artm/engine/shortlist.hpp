#pragma once

// With many topics a document uses few. Its shortlist has the largest of its K numbers, and the sum of the others.

#include <algorithm>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "kedge/core/padded_matrix.hpp"
#include "kedge/core/simd/simd.hpp"

namespace kedge::detail {

struct EntriesAboveKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const Scalar* row, Index width, Scalar limit, std::int32_t* ids, Index* found) {
    Index count = 0;
    for (Index k = 0; k < width; k += Simd::lanes) {
      if (Simd::largest(Simd::at(row + k)) > limit) {
        KEDGE_UNROLL
        for (Index i = k; i < k + Simd::lanes; ++i) {
          ids[count] = static_cast<std::int32_t>(i);
          count += row[i] > limit ? 1 : 0;
        }
      }
    }
    *found = count;
  }
};

/// Finds the largest entries of padded rows.
template <Real Scalar>
class LargestEntries {
 public:
  LargestEntries(Kernels kernels, Index cols) : kernels_(kernels), ids_(to_size(PaddedMatrix<Scalar>::padded(cols))) {}

  /// Up to `most` of those above `limit`, which is not negative, in the order of their ids. Ties go to the lowest.
  /// Valid until the next call.
  [[gnu::noinline]] std::span<const std::int32_t> of(const Scalar* row, Scalar limit, Index most) {
    Index count = 0;
    dispatch<EntriesAboveKernel, Scalar>(kernels_, row, std::ssize(ids_), limit, ids_.data(), &count);
    if (count <= most) {
      return std::span(ids_).first(to_size(count));
    }
    values_.resize(to_size(count));
    std::transform(ids_.begin(), ids_.begin() + count, values_.begin(), [&](std::int32_t id) { return row[id]; });
    std::nth_element(values_.begin(), values_.end() - most, values_.end());
    const Scalar least = at(values_, count - most);
    Index ties = std::count(values_.end() - most, values_.end(), least);
    Index kept = 0;
    for (Index i = 0; i < count; ++i) {
      const Scalar value = row[at(ids_, kept) = at(ids_, i)];
      kept += value > least || (value == least && ties-- > 0) ? 1 : 0;
    }
    return std::span(ids_).first(to_size(most));
  }

 private:
  Kernels kernels_;
  std::vector<std::int32_t> ids_;
  std::vector<Scalar> values_;
};

/// A view of one, kept in a row of numbers. A row of zeros is an empty list.
template <class Number>
class Shortlist {
 public:
  using Scalar = std::remove_const_t<Number>;

  static constexpr Index cols_for(Index places) { return 2 * places + 2; }

  explicit Shortlist(Number* row) : row_(row) {}

  [[nodiscard]] Index size() const { return static_cast<Index>(row_[0]); }
  /// The sum over the topics that it does not list.
  [[nodiscard]] Scalar rest() const { return row_[1]; }
  [[nodiscard]] std::int32_t topic(Index i) const { return static_cast<std::int32_t>(row_[2 * i + 2]); }
  [[nodiscard]] Scalar value(Index i) const { return row_[2 * i + 3]; }

  /// `all` has a number for each topic, and they add up to `sum`.
  void assign(std::span<const std::int32_t> topics, const Scalar* all, Scalar sum) const {
    Number* place = row_ + 2;
    for (const std::int32_t topic : topics) {
      *place++ = static_cast<Scalar>(topic);
      *place++ = all[topic];
      sum -= all[topic];
    }
    row_[0] = static_cast<Scalar>(topics.size());
    row_[1] = std::max(sum, Scalar{0});
  }

  /// The other topics share the rest evenly.
  void expand(Index topics, Scalar* all) const {
    std::fill_n(all, topics, rest() / static_cast<Scalar>(std::max<Index>(topics - size(), 1)));
    for (Index i = 0; i < size(); ++i) {
      all[topic(i)] = value(i);
    }
  }

 private:
  Number* row_;
};

}  // namespace kedge::detail
