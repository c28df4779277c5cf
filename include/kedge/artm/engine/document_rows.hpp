#pragma once

// The forms in which rules keep a document between passes, and the way from one to another.

#include <cstdint>

#include "kedge/core/simd/vector_kernels.hpp"
#include "kedge/corpus/blocks/block.hpp"
#include "kedge/inference/document_em.hpp"

namespace kedge::detail {

enum class DocumentRows : std::uint8_t {
  /// The document's row of Theta, which sums to 1.
  mixtures,
  /// Its n_td, in tokens. Sparsing can leave entries below 0.
  counts,
  /// Rows have no numbers, and stand for uniform mixtures.
  none
};

/// Scales the positive part of each row to sum 1. One of zeros becomes uniform.
template <Real Scalar>
void normalise_each_row(PaddedMatrix<Scalar>& rows) {
  for (Index d = 0; d < rows.rows(); ++d) {
    keep_positive_part(Kernels::portable, rows.stride(), rows.data(d));
    if (const Scalar sum = rows.row(d).sum(); sum >= least_sum<Scalar>) {
      rows.row(d) /= sum;
    } else {
      rows.row(d).setConstant(1 / static_cast<Scalar>(rows.cols()));
    }
  }
}

/// A block's rows as another kind, which is not `none`.
template <Real Scalar>
PaddedMatrix<Scalar> converted(const Block<Scalar>& block, const BlockView<const Scalar>& rows, DocumentRows to,
                               Index topics) {
  const bool has_numbers = rows.cols() > 0;
  PaddedMatrix<Scalar> all = has_numbers ? PaddedMatrix<Scalar>(rows) : PaddedMatrix<Scalar>(rows.rows(), topics);
  if (to == DocumentRows::mixtures) {
    normalise_each_row(all);
  }
  for (Index d = 0; to == DocumentRows::counts && d < all.rows(); ++d) {
    all.scale_row(d, static_cast<Scalar>(block.length(d)));
  }
  return all;
}

}  // namespace kedge::detail
