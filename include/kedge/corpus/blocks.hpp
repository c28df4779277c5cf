#pragma once

// The E-step's n_wt and the co-occurrence product are both sums over documents of the form
//
//     out_w = sum over d of weight_dw * row_d.
//
// Each block of documents takes two phases. The caller makes the rows and weights, in parallel over documents. Then
// `WordSums` adds them up, in parallel over words, each in document order. So there are no atomics, no copy of `out`
// for each thread, and the same bits at any thread count.

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "kedge/core/parallel.hpp"
#include "kedge/core/row_kernels.hpp"
#include "kedge/corpus/counts.hpp"

namespace kedge::detail {

/// Consecutive documents, with an index from each word to its non-zeros among them.
class Block {
 public:
  template <Real Scalar>
  Block(const Counts<Scalar>& counts, Range documents)
      : documents_(documents), nonzeros_{counts.offset(documents.begin), counts.offset(documents.end)} {
    index_words(counts);
    document_tasks_ = split_by_work(documents, task_work, [&](Index d) { return counts.offset(d) + row_overhead * d; });
    word_tasks_ = split_by_work({0, std::ssize(words_)}, task_work,
                                [&](Index i) { return Index{at(starts_, i)} + row_overhead * i; });
  }

  [[nodiscard]] Range documents() const { return documents_; }
  [[nodiscard]] Range nonzeros() const { return nonzeros_; }

  /// Ranges of document ids, and of the block's own words, that cost about the same.
  [[nodiscard]] const Ranges& document_tasks() const { return document_tasks_; }
  [[nodiscard]] const Ranges& word_tasks() const { return word_tasks_; }

  /// The id of the block's i-th word.
  [[nodiscard]] WordId word(Index i) const { return at(words_, i); }

  /// A posting is a non-zero, in the order by word and then by document. These are those of some of its words.
  [[nodiscard]] Range postings(Range words) const { return {at(starts_, words.begin), at(starts_, words.end)}; }

  /// Each posting's document, and its position among the non-zeros, both counted from the start of the block.
  [[nodiscard]] std::span<const std::int32_t> posting_documents() const { return posting_documents_; }
  [[nodiscard]] std::span<const std::uint32_t> posting_positions() const { return posting_positions_; }

 private:
  // Both in non-zeros.
  static constexpr Index task_work = 8192;
  static constexpr Index row_overhead = 8;

  template <Real Scalar>
  void index_words(const Counts<Scalar>& counts) {
    std::vector<std::uint32_t> next(to_size(counts.words()));
    for (Index d = documents_.begin; d < documents_.end; ++d) {
      for (const WordId word : counts.document(d).words) {
        ++at(next, word);
      }
    }
    for (WordId word = 0; word < counts.words(); ++word) {
      if (const std::uint32_t size = at(next, word); size > 0) {
        words_.push_back(word);
        at(next, word) = starts_.back();
        starts_.push_back(starts_.back() + size);
      }
    }
    posting_documents_.resize(starts_.back());
    posting_positions_.resize(starts_.back());
    std::uint32_t position = 0;
    for (Index d = documents_.begin; d < documents_.end; ++d) {
      for (const WordId word : counts.document(d).words) {
        const std::uint32_t slot = at(next, word)++;
        posting_documents_[slot] = static_cast<std::int32_t>(d - documents_.begin);
        posting_positions_[slot] = position++;
      }
    }
  }

  Range documents_;
  Range nonzeros_;
  std::vector<WordId> words_;
  std::vector<std::uint32_t> starts_{0};
  std::vector<std::int32_t> posting_documents_;
  std::vector<std::uint32_t> posting_positions_;
  Ranges document_tasks_;
  Ranges word_tasks_;
};

/// A corpus cut into blocks, by its contents alone.
class Blocks {
 public:
  template <Real Scalar>
  explicit Blocks(const Counts<Scalar>& counts) {
    // At most 32,768 documents, or about 4 million non-zeros if that comes first.
    constexpr Index block_work = Index{1} << 22U;
    constexpr Index document_work = block_work >> 15U;
    const auto work_before = [&](Index d) { return counts.offset(d) + document_work * d; };
    for (const Range documents : split_by_work({0, counts.documents()}, block_work, work_before)) {
      const Block& block = blocks_.emplace_back(counts, documents);
      most_documents_ = std::max(most_documents_, documents.size());
      most_nonzeros_ = std::max(most_nonzeros_, block.nonzeros().size());
    }
  }

  [[nodiscard]] auto begin() const { return blocks_.begin(); }
  [[nodiscard]] auto end() const { return blocks_.end(); }
  [[nodiscard]] Index size() const { return std::ssize(blocks_); }

  /// The scratch space that serves every block.
  [[nodiscard]] Index most_documents() const { return most_documents_; }
  [[nodiscard]] Index most_nonzeros() const { return most_nonzeros_; }

 private:
  std::vector<Block> blocks_;
  Index most_documents_ = 0;
  Index most_nonzeros_ = 0;
};

/// The second phase: sums in `Scalar` within a block and in double across blocks, since a float sum of ten million
/// terms is 10% off. `out` holds the result after `finish`.
template <Real Scalar>
class WordSums {
 public:
  WordSums(const Execution& execution, const Blocks& blocks, PaddedMatrix<Scalar>& out)
      : execution_(execution), out_(&out), totals_(blocks.size() > 1 ? out.rows() : 0, out.cols()) {
    parallel_for(execution_, out.row_ranges(), [&](Range words) { out.set_zero(words); });
  }

  /// `rows` has a row for each of the block's documents, and `weights` a number for each of its non-zeros.
  void add(const Block& block, const PaddedMatrix<Scalar>& rows, const Scalar* weights) {
    parallel_for(execution_, block.word_tasks(), [&](Range words) {
      const PickedRows<Scalar> picked(rows, block.posting_documents());
      PaddedMatrix<Scalar> part(1, rows.cols());
      for (Index i = words.begin; i < words.end; ++i) {
        const Range postings = block.postings({i, i + 1});
        for (Index first = postings.begin; first < postings.end; first += run_length) {
          add_run(block.word(i), picked.part(first, std::min(postings.end, first + run_length)),
                  {weights, block.posting_positions().data() + first}, part);
        }
      }
    });
  }

  void finish() {
    parallel_for(execution_, totals_.row_ranges(),
                 [&](Range words) { out_->view(words) = totals_.view(words).template cast<Scalar>(); });
  }

 private:
  // Runs are summed apart, so that no float sum has more than a few hundred terms.
  static constexpr Index run_length = 256;

  void add_run(WordId word, const PickedRows<Scalar>& rows, ScatteredWeights<Scalar> weights,
               PaddedMatrix<Scalar>& part) {
    if (totals_.rows() == 0) {
      add_rows(execution_.kernels, rows, weights, out_->data(word));
    } else {
      part.set_zero({0, 1});
      add_rows(execution_.kernels, rows, weights, part.data());
      totals_.row(word) += part.row(0).template cast<double>();
    }
  }

  Execution execution_;
  PaddedMatrix<Scalar>* out_;
  PaddedMatrix<double> totals_;
};

}  // namespace kedge::detail
