#pragma once

#include <utility>

#include "kedge/artm/options.hpp"
#include "kedge/artm/policies.hpp"
#include "kedge/core/padded_matrix.hpp"
#include "kedge/core/parallel.hpp"

namespace kedge::detail {

/// Calls `update` on ranges of the matrix's rows in parallel, and returns the column sums of the updated matrix.
template <Real Scalar, class Update>
Row<double> update_and_sum(const Execution& execution, PaddedMatrix<Scalar>& matrix, const Update& update) {
  return parallel_sum(execution, matrix.row_ranges(), Row<double>::Zero(matrix.cols()).eval(), [&](Range rows) {
    update(rows);
    Row<Scalar> sums = Row<Scalar>::Zero(matrix.cols());
    for (Index i = rows.begin; i < rows.end; ++i) {
      sums += matrix.row(i);
    }
    return Row<double>(sums.template cast<double>());
  });
}

/// n_wt and n_t.
template <Real Scalar>
struct WordCounts {
  PaddedMatrix<Scalar> by_word;
  Row<double> by_topic;

  /// Turns the E-step's gradient, held in `by_word`, into counts.
  void multiply_by(const Execution& execution, const PaddedMatrix<Scalar>& phi) {
    by_topic = update_and_sum(execution, by_word, [&](Range words) { by_word.view(words) *= phi.view(words); });
  }

  void scale_to(const Execution& execution, double tokens) {
    if (const double total = by_topic.sum(); total >= static_cast<double>(least_sum<Scalar>)) {
      by_topic = update_and_sum(execution, by_word, [&](Range words) {
        by_word.view(words) = by_word.view(words) / static_cast<Scalar>(total) * static_cast<Scalar>(tokens);
      });
    }
  }
};

/// next = normalise(n_wt + r_wt) within each topic, with negative entries as zeros. A topic left with nothing
/// positive takes n_wt alone or, if that is all zero too, keeps its column of `phi`. Returns how many did.
template <Real Scalar>
Index maximise_phi(const PaddedMatrix<Scalar>& phi, const WordCounts<Scalar>& counts,
                   const Regularizers<Scalar>& regularizers, const ArtmOptions& options, int pass,
                   PaddedMatrix<Scalar>& next) {
  const PaddedMatrix<Scalar> topic_counts(counts.by_topic);
  Row<double> sums = update_and_sum(options.execution, next, [&](Range words) {
    next.set_zero(words);
    PhiBlock<Scalar> block{next.view(words),
                           phi.view(words),
                           counts.by_word.view(words),
                           phi.view(),
                           topic_counts.row(0),
                           words.begin,
                           pass};
    regularizers.add_phi_term(block);
    block.term = (block.counts + block.term).max(0);
  });
  require(sums.template cast<Scalar>().allFinite(), "the counts or regularizers of Phi overflowed in pass ", pass);

  Index emptied = 0;
  constexpr auto least = static_cast<double>(least_sum<Scalar>);
  for (Index t = 0; t < sums.size(); ++t) {
    if (sums[t] < least) {
      const bool has_tokens = counts.by_topic[t] >= least;
      next.view().col(t) = (has_tokens ? counts.by_word : phi).view().col(t);
      sums[t] = has_tokens ? counts.by_topic[t] : 1;
      ++emptied;
    }
  }

  const Row<Scalar> factors = sums.inverse().template cast<Scalar>();
  parallel_for(options.execution, next.row_ranges(), [&](Range words) {
    for (Index w = words.begin; w < words.end; ++w) {
      next.row(w) *= factors;
      flush_below(next.row(w), options.flush_below);
    }
  });
  return emptied;
}

}  // namespace kedge::detail
