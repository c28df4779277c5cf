#pragma once

#include <Eigen/SparseCore>

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "kedge/corpus/document.hpp"
#include "kedge/corpus/token_order.hpp"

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
    close_row();
  }

  /// Takes the positions of the present document. Where only some documents have positions, the others get one for
  /// each non-zero.
  [[gnu::noinline]] OrderBuilder& order() {
    if (!order_) {
      order_.emplace();
      for (Index d = 0; d < documents(); ++d) {
        list_nonzeros(d, *order_);
        order_->end_document();
      }
    }
    has_positions_ = true;
    return *order_;
  }

  /// A whole document from other `Counts`, which needs no checks.
  [[gnu::noinline]] void append(const Document<Scalar>& document) {
    storage_.ids.insert(storage_.ids.end(), document.words.begin(), document.words.end());
    storage_.values.insert(storage_.values.end(), document.counts.begin(), document.counts.end());
    close_row();
  }

  /// A row of other `Counts`, with any positions that it has.
  void append(const Counts<Scalar>& source, Index row) {
    if (!source.order().empty()) {
      order().append(source.order(), row);
    }
    append(source.document(row));
  }

  [[nodiscard]] Index documents() const { return std::ssize(storage_.offsets) - 1; }
  [[nodiscard]] Index nonzeros() const { return std::ssize(storage_.ids); }

  Counts<Scalar> finish() && { return std::move(*this).finish(words_); }

  /// For when the number of words shows only at the end. It must be above every id added.
  [[gnu::noinline]] Counts<Scalar> finish(Index words) && {
    return with_order(Counts<Scalar>(std::move(storage_), words), order_ ? std::move(*order_).finish() : TokenOrder());
  }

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
        builder.append(part, d);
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

  void close_row() {
    storage_.offsets.push_back(std::ssize(storage_.ids));
    if (order_) {
      if (!std::exchange(has_positions_, false)) {
        list_nonzeros(documents() - 1, *order_);
      }
      order_->end_document();
    }
  }

  void list_nonzeros(Index row, OrderBuilder& order) const {
    for (Index i = at(storage_.offsets, row); i < at(storage_.offsets, row + 1); ++i) {
      order.add(at(storage_.ids, i), static_cast<double>(at(storage_.values, i)));
      order.forget_sequence();
    }
  }

  void require_valid(Index word, double count) const {
    require(is_valid_count(count), "the count of word ", word, " in document ", document(), " is ", count, "; ",
            count_rule);
  }

  Index words_;
  Index first_document_;
  CountsStorage<Scalar> storage_;
  std::vector<std::pair<WordId, double>> pending_;
  std::optional<OrderBuilder> order_;
  bool has_positions_ = false;
};

/// The given rows with their positions. Row -1 is an empty document.
template <Real Scalar>
Counts<Scalar> select(const Counts<Scalar>& counts, std::span<const Index> rows) {
  Index nonzeros = 0;
  for (const Index row : rows) {
    nonzeros += row < 0 ? 0 : counts.document(row).size();
  }
  CountsBuilder<Scalar> builder(counts.words(), nonzeros);
  for (const Index row : rows) {
    if (row < 0) {
      builder.end_document();
    } else {
      builder.append(counts, row);
    }
  }
  return std::move(builder).finish();
}

}  // namespace detail
}  // namespace kedge
