#pragma once

#include <algorithm>

#include "kedge/core/simd/dense_kernels.hpp"

namespace kedge::detail {

struct AddLeast {
  static constexpr bool is_narrow = true;

  template <class Simd, Real Scalar>
  KEDGE_INLINE static void add(Scalar left, const typename Simd::Vector& right, typename Simd::Vector& sum) {
    typename Simd::Vector least = left - typename Simd::Vector{};
    Simd::lower(least, right);
    sum += least;
  }
};

/// The sum of min(a, b) over the rows, for each column a of `left` and b of `right`. Between distributions, the l1
/// distance is 2 less twice that.
template <Real Scalar>
Matrix<double> column_overlaps(const Execution& execution, const PaddedMatrix<Scalar>& left,
                               const PaddedMatrix<Scalar>& right) {
  return inner_products<Scalar, AddLeast>(resolve(execution), left, right);
}

}  // namespace kedge::detail
