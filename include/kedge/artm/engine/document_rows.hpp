#pragma once

// The forms in which rules keep a document between passes, and the ways from one to another.

#include <cstdint>
#include <utility>

#include "kedge/artm/engine/shortlist.hpp"
#include "kedge/corpus/blocks/block.hpp"
#include "kedge/inference/document_em.hpp"

namespace kedge::detail {

struct DocumentRows {
  /// Whether a row is n_td, in tokens, or the document's row of Theta, which sums to 1.
  bool are_counts = false;
  /// Above 0, counts are kept as a `Shortlist` of up to this many topics.
  Index places = 0;

  [[nodiscard]] Index cols(Index topics) const { return places > 0 ? Shortlist<float>::cols_for(places) : topics; }

  bool operator==(const DocumentRows&) const = default;
};

inline constexpr DocumentRows mixture_rows{};
inline constexpr DocumentRows count_rows{.are_counts = true};

/// Scales each row to sum 1. One of zeros becomes uniform.
template <Real Scalar>
void normalise_each_row(PaddedMatrix<Scalar>& rows) {
  for (Index d = 0; d < rows.rows(); ++d) {
    if (const Scalar sum = rows.row(d).sum(); sum >= least_sum<Scalar>) {
      rows.row(d) /= sum;
    } else {
      rows.row(d).setConstant(1 / static_cast<Scalar>(rows.cols()));
    }
  }
}

/// Rows of this kind with a number for each topic.
template <Real Scalar>
PaddedMatrix<Scalar> expanded(const BlockView<const Scalar>& rows, DocumentRows kind, Index topics) {
  if (kind.places == 0) {
    return PaddedMatrix<Scalar>(rows);
  }
  PaddedMatrix<Scalar> all(rows.rows(), topics);
  for (Index d = 0; d < all.rows(); ++d) {
    Shortlist(rows.row(d).data()).expand(topics, all.data(d));
  }
  return all;
}

/// A block's rows as another kind.
template <Real Scalar>
PaddedMatrix<Scalar> converted(const Block<Scalar>& block, const BlockView<const Scalar>& rows, DocumentRows from,
                               DocumentRows to, Index topics) {
  PaddedMatrix<Scalar> all = expanded<Scalar>(rows, from, topics);
  if (!to.are_counts) {
    normalise_each_row(all);
  }
  for (Index d = 0; to.are_counts && !from.are_counts && d < all.rows(); ++d) {
    all.scale_row(d, static_cast<Scalar>(block.length(d)));
  }
  if (to.places == 0) {
    return all;
  }
  PaddedMatrix<Scalar> lists(all.rows(), to.cols(topics));
  LargestEntries<Scalar> largest(Kernels::portable, topics);
  for (Index d = 0; d < all.rows(); ++d) {
    // A topic that does not stand out is better off in the rest, or a uniform row would favour the first ones.
    const Scalar sum = all.row(d).sum();
    const Scalar limit = 2 * sum / static_cast<Scalar>(topics);
    Shortlist(lists.data(d)).assign(largest.of(all.data(d), limit, to.places), all.data(d), sum);
  }
  return lists;
}

}  // namespace kedge::detail
