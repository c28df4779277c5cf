#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "kedge/core/archive.hpp"
#include "kedge/core/parallel.hpp"
#include "kedge/corpus/counts.hpp"

namespace kedge::detail {

/// A block ends with the document that brings its work to this: 32,768 documents, or about 4 million non-zeros if that
/// comes first. The cuts depend on the documents alone, so memory and disk give the same blocks and the same bits.
inline constexpr Index block_work = Index{1} << 22U;

constexpr Index work_of(Index documents, Index nonzeros) { return nonzeros + 128 * documents; }

template <Real Scalar>
Ranges cut_into_blocks(const Counts<Scalar>& counts) {
  return split_by_work({0, counts.documents()}, block_work, [&](Index d) { return work_of(d, counts.offset(d)); });
}

/// Consecutive documents, with an index from each word to its non-zeros among them.
template <Real Scalar>
class Block {
 public:
  Block() = default;
  Block(Counts<Scalar> counts, Index first_document)
      : counts_(std::move(counts)), first_document_(first_document), lengths_(counts_.lengths()) {
    index_words();
    document_tasks_ = split_by_work({0, counts_.documents()}, task_work,
                                    [&](Index d) { return counts_.offset(d) + row_overhead * d; });
    word_tasks_ = split_by_work({0, std::ssize(words_)}, task_work,
                                [&](Index i) { return Index{at(starts_, i)} + row_overhead * i; });
  }

  /// Saves all but the counts, or becomes the block that was saved, in the memory that it has.
  void transfer(Archive& archive, const Counts<Scalar>& counts) {
    counts_ = counts;
    archive(first_document_, lengths_, words_, starts_, posting_rows_, posting_counts_, posting_positions_,
            document_tasks_, word_tasks_);
  }

  /// Its documents, with rows counted from 0.
  [[nodiscard]] const Counts<Scalar>& counts() const { return counts_; }
  /// Where they stand among all that this process holds.
  [[nodiscard]] Range documents() const { return {first_document_, first_document_ + counts_.documents()}; }
  /// The tokens of one row.
  [[nodiscard]] double length(Index row) const { return at(lengths_, row); }

  /// Ranges of its rows, and of its own words, that cost about the same.
  [[nodiscard]] const Ranges& document_tasks() const { return document_tasks_; }
  [[nodiscard]] const Ranges& word_tasks() const { return word_tasks_; }

  /// The id of the block's i-th word.
  [[nodiscard]] WordId word(Index i) const { return at(words_, i); }

  /// A posting is a non-zero, in the order by word and then by document. These are those of the i-th word.
  [[nodiscard]] Range postings(Index i) const { return {at(starts_, i), at(starts_, i + 1)}; }

  /// Those of the word with this id, which the block may lack.
  [[nodiscard]] Range postings_of(Index id) const {
    const auto found = std::ranges::lower_bound(words_, id);
    return found != words_.end() && *found == id ? postings(found - words_.begin()) : Range{};
  }

  /// Each posting's row, count, and position among the non-zeros.
  [[nodiscard]] std::span<const std::int32_t> posting_rows() const { return posting_rows_; }
  [[nodiscard]] std::span<const Scalar> posting_counts() const { return posting_counts_; }
  [[nodiscard]] std::span<const std::uint32_t> posting_positions() const { return posting_positions_; }

 private:
  // Both in non-zeros.
  static constexpr Index task_work = 8192;
  static constexpr Index row_overhead = 8;

  /// The word of each non-zero, in increasing order.
  [[nodiscard]] std::vector<Index> sorted_words() const {
    std::vector<Index> words;
    for (Index d = 0; d < counts_.documents(); ++d) {
      for (const Index word : counts_.document(d).words) {
        words.push_back(word);
      }
    }
    std::ranges::sort(words);
    return words;
  }

  [[gnu::noinline]] static Index position_in(const std::vector<Index>& sorted, Index word) {
    return std::ranges::lower_bound(sorted, word) - sorted.begin();
  }

  void index_words() {
    // A word's key is its id, unless a table of all the words would cost far more than the block itself.
    const bool keys_are_ids = counts_.words() / 64 <= counts_.nonzeros();
    const std::vector<Index> held = keys_are_ids ? std::vector<Index>() : sorted_words();
    const Index keys = keys_are_ids ? counts_.words() : std::ssize(held);
    const auto key_of = [&](Index word) { return keys_are_ids ? word : position_in(held, word); };

    std::vector<std::uint32_t> next(to_size(keys));
    for (Index d = 0; d < counts_.documents(); ++d) {
      for (const WordId word : counts_.document(d).words) {
        ++at(next, key_of(word));
      }
    }
    for (WordId key = 0; key < keys; ++key) {
      if (const std::uint32_t size = at(next, key); size > 0) {
        words_.push_back(keys_are_ids ? key : static_cast<WordId>(at(held, key)));
        at(next, key) = starts_.back();
        starts_.push_back(starts_.back() + size);
      }
    }
    posting_rows_.resize(starts_.back());
    posting_counts_.resize(starts_.back());
    posting_positions_.resize(starts_.back());
    std::uint32_t position = 0;
    for (Index d = 0; d < counts_.documents(); ++d) {
      for (const WordId word : counts_.document(d).words) {
        const std::uint32_t slot = at(next, key_of(word))++;
        posting_rows_[slot] = static_cast<std::int32_t>(d);
        posting_counts_[slot] = counts_.values()[position];
        posting_positions_[slot] = position++;
      }
    }
  }

  Counts<Scalar> counts_;
  Index first_document_ = 0;
  std::vector<double> lengths_;
  std::vector<WordId> words_;
  std::vector<std::uint32_t> starts_{0};
  std::vector<std::int32_t> posting_rows_;
  std::vector<Scalar> posting_counts_;
  std::vector<std::uint32_t> posting_positions_;
  Ranges document_tasks_;
  Ranges word_tasks_;
};

}  // namespace kedge::detail
