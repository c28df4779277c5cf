#pragma once

#include <Eigen/SparseCore>

#include <algorithm>
#include <utility>
#include <vector>

#include "kedge/corpus/document.hpp"

namespace kedge {

template <Real Value = float>
class Counts;

namespace detail {

/// Compressed rows. Offsets are 64 bits wide, so that one type serves every Eigen index type.
template <Real Scalar>
struct CountsStorage {
  std::vector<Index> offsets{0};
  std::vector<WordId> ids;
  std::vector<Scalar> values;
};

/// Makes `Counts` a document at a time, from entries in any order: repeats add up and zeros are dropped.
template <Real Scalar>
class CountsBuilder {
 public:
  /// Errors count documents from `first_document`.
  [[gnu::noinline]] explicit CountsBuilder(Index words, Index expected_nonzeros = 0, Index first_document = 0)
      : words_(words), first_document_(first_document) {
    require_word_ids_fit(words);
    storage_.ids.reserve(to_size(expected_nonzeros));
    storage_.values.reserve(to_size(expected_nonzeros));
  }

  void add(Index word, double count) {
    require(word >= 0 && word < words_, "document ", document(), " has word ", word, ", but there are ", words_,
            " words");
    require_valid(word, count);
    if (count > 0) {
      pending_.emplace_back(static_cast<WordId>(word), count);
    }
  }

  void end_document() {
    if (!std::ranges::is_sorted(pending_)) {
      std::ranges::sort(pending_);
    }
    for (auto entry = pending_.begin(); entry != pending_.end();) {
      const WordId word = entry->first;
      double count = 0;
      for (; entry != pending_.end() && entry->first == word; ++entry) {
        count += entry->second;
      }
      require_valid(word, count);
      storage_.ids.push_back(word);
      storage_.values.push_back(static_cast<Scalar>(count));
    }
    pending_.clear();
    storage_.offsets.push_back(std::ssize(storage_.ids));
  }

  /// A whole document from other `Counts`, which needs no checks.
  [[gnu::noinline]] void append(const Document<Scalar>& document) {
    storage_.ids.insert(storage_.ids.end(), document.words.begin(), document.words.end());
    storage_.values.insert(storage_.values.end(), document.counts.begin(), document.counts.end());
    storage_.offsets.push_back(std::ssize(storage_.ids));
  }

  [[nodiscard]] Index documents() const { return std::ssize(storage_.offsets) - 1; }
  [[nodiscard]] Index nonzeros() const { return std::ssize(storage_.ids); }

  [[gnu::noinline]] Counts<Scalar> finish() && { return {std::move(storage_), words_}; }

  /// For when the number of words shows only at the end. It must be above every id added.
  Counts<Scalar> finish(Index words) && { return {std::move(storage_), words}; }

  /// The storage of counts that a builder made, and counts from such storage, unchecked.
  static const CountsStorage<Scalar>& storage_of(const Counts<Scalar>& counts) { return *counts.storage_; }
  static Counts<Scalar> adopt(CountsStorage<Scalar> storage, Index words) { return {std::move(storage), words}; }

  /// The documents of one or more parts with the same words, in order.
  static Counts<Scalar> stack(const std::vector<Counts<Scalar>>& parts) {
    Index nonzeros = 0;
    for (const Counts<Scalar>& part : parts) {
      nonzeros += part.nonzeros();
    }
    CountsBuilder builder(parts.front().words(), nonzeros);
    for (const Counts<Scalar>& part : parts) {
      for (Index d = 0; d < part.documents(); ++d) {
        builder.append(part.document(d));
      }
    }
    return std::move(builder).finish();
  }

  /// `source` with `change(word, count)` for every non-zero.
  template <Real Other, class Change>
  static Counts<Scalar> map(const Counts<Other>& source, const Change& change) {
    CountsBuilder builder(source.words(), source.nonzeros());
    for (Index d = 0; d < source.documents(); ++d) {
      const Document<Other> document = source.document(d);
      for (Index i = 0; i < document.size(); ++i) {
        const WordId word = at(document.words, i);
        builder.add(word, change(word, static_cast<double>(at(document.counts, i))));
      }
      builder.end_document();
    }
    return std::move(builder).finish();
  }

  template <class Dense>
  static Counts<Scalar> copy_of(const Eigen::DenseBase<Dense>& source) {
    const auto& matrix = source.eval();
    CountsBuilder builder(matrix.cols());
    for (Index d = 0; d < matrix.rows(); ++d) {
      for (Index w = 0; w < matrix.cols(); ++w) {
        builder.add(w, static_cast<double>(matrix(d, w)));
      }
      builder.end_document();
    }
    return std::move(builder).finish();
  }

  template <class Sparse>
  static Counts<Scalar> copy_of(const Eigen::SparseMatrixBase<Sparse>& source) {
    if constexpr (static_cast<bool>(Sparse::IsRowMajor) &&
                  std::derived_from<Sparse, Eigen::SparseCompressedBase<Sparse>>) {
      CountsBuilder builder(source.cols());
      for (Index d = 0; d < source.rows(); ++d) {
        for (typename Sparse::InnerIterator entry(source.derived(), d); entry; ++entry) {
          builder.add(entry.index(), static_cast<double>(entry.value()));
        }
        builder.end_document();
      }
      return std::move(builder).finish();
    } else {
      using ByRows = Eigen::SparseMatrix<typename Sparse::Scalar, Eigen::RowMajor, typename Sparse::StorageIndex>;
      return copy_of(ByRows(source));
    }
  }

 private:
  [[nodiscard]] Index document() const { return first_document_ + documents(); }

  void require_valid(Index word, double count) const {
    require(is_valid_count(count), "the count of word ", word, " in document ", document(), " is ", count, "; ",
            count_rule);
  }

  Index words_;
  Index first_document_;
  CountsStorage<Scalar> storage_;
  std::vector<std::pair<WordId, double>> pending_;
};

}  // namespace detail
}  // namespace kedge
