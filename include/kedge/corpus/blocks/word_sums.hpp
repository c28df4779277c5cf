#pragma once

// The E-step's n_wt and the co-occurrence product are both sums over documents of the form
//
//     out_w = sum over d of weight_dw * row_d.
//
// Each block of documents takes two phases. The caller makes the rows and weights, in parallel over documents. Then
// `WordSums` adds them up, in parallel over words, each in document order. So there are no atomics, no copy of `out`
// for each thread, and the same bits at any thread count.

#include <algorithm>
#include <vector>

#include "kedge/core/simd/row_kernels.hpp"
#include "kedge/core/simd/sweep_kernels.hpp"
#include "kedge/corpus/blocks/collection.hpp"

namespace kedge::detail {

/// The second phase: sums in `Scalar` within a block and in double across blocks, since a float sum of ten million
/// terms is 10% off. `out` holds the sum over all ranks after `finish`.
template <Real Scalar>
class WordSums {
 public:
  WordSums(const Execution& execution, const Collection<Scalar>& collection, PaddedMatrix<Scalar>& out)
      : execution_(execution),
        ranks_(&collection.ranks()),
        out_(&out),
        totals_(collection.blocks().size() > 1 ? out.rows() : 0, out.stride()) {
    parallel_for(execution_, out.row_ranges(), [&](Range words) { out.set_zero(words); });
  }

  /// `rows` has a row for each of the block's documents, and `weights` a number for each of its non-zeros.
  void add(const Block<Scalar>& block, const PaddedMatrix<Scalar>& rows, const Scalar* weights) {
    add_by(block, rows, [&](Range postings) {
      // In a loop of their own, many of these scattered reads are in flight at once.
      std::vector<Scalar> gathered(to_size(postings.size()));
      std::ranges::transform(slice(block.posting_positions(), postings), gathered.begin(),
                             [&](std::uint32_t position) { return weights[position]; });
      return [this, postings, gathered = std::move(gathered)](WordId /*word*/, const PickedRows<Scalar>& picked,
                                                              Index first, Scalar* sum) {
        add_rows(execution_.kernels, picked, &at(gathered, first - postings.begin), sum);
      };
    });
  }

  /// With the counts as weights.
  void add(const Block<Scalar>& block, const PaddedMatrix<Scalar>& rows) {
    add_by(block, rows, [&](Range /*postings*/) {
      return [&](WordId /*word*/, const PickedRows<Scalar>& picked, Index first, Scalar* sum) {
        add_rows(execution_.kernels, picked, block.posting_counts().data() + first, sum);
      };
    });
  }

  /// Calls `add(position, count, sum)` for each non-zero, with its place among the block's and its word's row of sums.
  template <class Add>
  void add_each(const Block<Scalar>& block, const Add& add) {
    add_by(block, {}, [&](Range /*postings*/) {
      return [&](WordId /*word*/, const PickedRows<Scalar>& run, Index first, Scalar* sum) {
        for (Index i = first; i < first + run.count; ++i) {
          add(Index{at(block.posting_positions(), i)}, at(block.posting_counts(), i), sum);
        }
      };
    });
  }

  /// Each task calls `make_adder(postings)` for an `add_run(word, rows, first, sum)`, which adds to `sum` what the
  /// word's postings give, from posting `first` on.
  template <class MakeAdder>
  void add_by(const Block<Scalar>& block, const PaddedMatrix<Scalar>& rows, const MakeAdder& make_adder) {
    parallel_for(execution_, block.word_tasks(), [&](Range words) {
      const PickedRows<Scalar> picked(rows, block.posting_rows());
      auto add_run = make_adder(Range{block.postings(words.begin).begin, block.postings(words.end - 1).end});
      for (Index i = words.begin; i < words.end; ++i) {
        const WordId word = block.word(i);
        const Range postings = block.postings(i);
        for (Index first = postings.begin; first < postings.end; first += run_length) {
          add_run(word, picked.part(first, std::min(postings.end, first + run_length)), first, out_->data(word));
          if (totals_.rows() > 0) {
            drain_into(execution_.kernels, out_->data(word), out_->stride(), totals_.data(word));
          }
        }
      }
    });
  }

  void finish() {
    parallel_for(execution_, totals_.row_ranges(), [&](Range words) {
      for (Index w = words.begin; w < words.end; ++w) {
        for (Index j = 0; j < out_->cols(); ++j) {
          (*out_)(w, j) = static_cast<Scalar>(totals_(w, j));
        }
      }
    });
    totals_ = {};
    ranks_->sum(*out_);
  }

 private:
  // Runs are summed apart, so that no float sum has more than a few hundred terms.
  static constexpr Index run_length = 256;

  Execution execution_;
  const Ranks* ranks_;
  PaddedMatrix<Scalar>* out_;
  PaddedMatrix<double> totals_;
};

}  // namespace kedge::detail
