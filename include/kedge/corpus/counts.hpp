#pragma once

#include <Eigen/SparseCore>

#include <algorithm>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "kedge/corpus/counts_builder.hpp"

namespace kedge {

namespace detail {

template <class T>
concept EigenMatrix = requires(const std::remove_cvref_t<T>& matrix) { matrix.derived().rows(); };

/// Sparse, row-major, stored, of our scalar, and outliving the call.
template <class T, class Scalar, class Plain = std::remove_cvref_t<T>>
concept Borrowable =
    std::is_lvalue_reference_v<T> && std::same_as<typename Plain::Scalar, Scalar> &&
    std::derived_from<Plain, Eigen::SparseCompressedBase<Plain>> && static_cast<bool>(Plain::IsRowMajor);

}  // namespace detail

/// An immutable sparse matrix of positive counts or weights, documents x words. Copies share their storage.
///
/// It borrows an lvalue that is a compressed row-major Eigen matrix or `Map` of the same scalar type. That matrix must
/// stay alive and unchanged while the counts are in use. Any other matrix is copied: a temporary, column-major, dense
/// or integer one, or one with unsorted, repeated or zero entries.
template <Real Value>
class Counts {
 public:
  /// The type of the numbers, float or double.
  using Scalar = Value;

  /// Makes a matrix with no documents and no words.
  Counts() = default;

  // Out of line, as each caller would compile its own copy of the reference counting.
  /// Shares the storage of the other counts.
  [[gnu::noinline]] Counts(const Counts&) = default;
  /// Takes over the storage of the other counts.
  [[gnu::noinline]] Counts(Counts&&) noexcept = default;
  /// Shares the storage of the other counts, in place of the present storage.
  [[gnu::noinline]] Counts& operator=(const Counts&) = default;
  /// Takes over the storage of the other counts, in place of the present storage.
  [[gnu::noinline]] Counts& operator=(Counts&&) noexcept = default;
  /// Frees the storage, unless it is borrowed or a copy still shares it.
  [[gnu::noinline]] ~Counts() = default;

  /// Borrows or copies an Eigen matrix that has a row for each document. Throws on a count that is negative, NaN or out
  /// of range.
  template <detail::EigenMatrix Source>
  Counts(Source&& matrix) {  // NOLINT(*-missing-std-forward): only its value category matters
    detail::require_word_ids_fit(matrix.cols());
    if constexpr (detail::Borrowable<Source, Scalar>) {
      if (is_canonical(matrix)) {
        borrow(matrix);
        return;
      }
    }
    *this = detail::CountsBuilder<Scalar>::copy_of(matrix.derived());
  }

  /// Copies counts of the other precision.
  template <Real Other>
    requires(!std::same_as<Other, Scalar>)
  Counts(const Counts<Other>& other)
      : Counts(detail::CountsBuilder<Scalar>::map(other, [](WordId, double n) { return n; })) {
    order_ = other.order();
  }

  /// Returns the number of rows, empty documents included.
  [[nodiscard]] Index documents() const { return storage_ ? std::ssize(offsets_) - 1 : 0; }
  /// Returns the number of columns, unused words included.
  [[nodiscard]] Index words() const { return words_; }
  /// Returns the number of pairs of a document and a word that it holds.
  [[nodiscard]] Index nonzeros() const { return std::ssize(values_); }
  /// Returns the sum of all the counts.
  [[nodiscard]] double tokens() const { return Document<Scalar>{ids_, values_}.tokens(); }

  /// Returns a view of one document, with its words in increasing order. `index` is not checked.
  [[nodiscard]] Document<Scalar> document(Index index) const& {
    const std::size_t begin = detail::to_size(offset(index));
    const std::size_t size = detail::to_size(offset(index + 1)) - begin;
    return {ids_.subspan(begin, size), values_.subspan(begin, size)};
  }

  /// A view of temporary counts would dangle, so it is refused.
  void document(Index index) const&& = delete;

  /// Returns the number of non-zeros in the documents before `index`, which may be `documents()`.
  [[nodiscard]] Index offset(Index index) const { return detail::at(offsets_, index) - offsets_.front(); }

  /// Returns a view of all the non-zero counts, document after document.
  [[nodiscard]] std::span<const Scalar> values() const& { return values_; }
  /// A view of temporary counts would dangle, so it is refused.
  void values() const&& = delete;

  /// Returns the tokens in the order that they were written. The order is empty unless it was asked for, or there are
  /// transactions.
  [[nodiscard]] const TokenOrder& order() const& { return order_; }
  /// Returns a copy of the tokens' order, since a reference into temporary counts would dangle.
  [[nodiscard]] TokenOrder order() const&& { return order_; }

  /// Returns whether every count is a whole number.
  [[nodiscard]] bool is_integral() const {
    return std::ranges::all_of(values_, [](Scalar n) { return n == static_cast<Scalar>(static_cast<Index>(n)); });
  }

  /// Returns the number of documents that have no tokens.
  [[nodiscard]] Index empty_documents() const {
    Index empty = 0;
    for (Index d = 0; d < documents(); ++d) {
      empty += offset(d) == offset(d + 1) ? 1 : 0;
    }
    return empty;
  }

  /// Returns the number of tokens in each document.
  [[nodiscard]] std::vector<double> lengths() const {
    std::vector<double> lengths(detail::to_size(documents()));
    for (Index d = 0; d < documents(); ++d) {
      detail::at(lengths, d) = document(d).tokens();
    }
    return lengths;
  }

  /// Returns, for each word, the number of documents that hold it.
  [[nodiscard]] std::vector<Index> document_frequencies() const {
    std::vector<Index> frequencies(detail::to_size(words_));
    for (const WordId word : ids_) {
      ++detail::at(frequencies, word);
    }
    return frequencies;
  }

  /// Returns, for each word, the sum of its counts in all documents.
  [[nodiscard]] Eigen::VectorXd word_totals() const {
    Eigen::VectorXd totals = Eigen::VectorXd::Zero(words_);
    for (std::size_t i = 0; i < ids_.size(); ++i) {
      totals[ids_[i]] += static_cast<double>(values_[i]);
    }
    return totals;
  }

  /// Returns a copy of the counts as an Eigen matrix.
  [[nodiscard]] Eigen::SparseMatrix<Scalar, Eigen::RowMajor, Index> to_sparse() const {
    Eigen::SparseMatrix<Scalar, Eigen::RowMajor, Index> matrix(documents(), words_);
    matrix.resizeNonZeros(nonzeros());
    for (Index d = 1; d <= documents(); ++d) {
      matrix.outerIndexPtr()[d] = offset(d);
    }
    std::ranges::copy(ids_, matrix.innerIndexPtr());
    std::ranges::copy(values_, matrix.valuePtr());
    return matrix;
  }

  /// @cond LIBRARY_ONLY
  /// `slice` gives consecutive documents, sharing the storage.
  friend Counts slice(const Counts& counts, detail::Range documents) {
    const detail::Range nonzeros{counts.offset(documents.begin), counts.offset(documents.end)};
    Counts part = counts;
    part.offsets_ = detail::slice(counts.offsets_, {documents.begin, documents.end + 1});
    part.ids_ = detail::slice(counts.ids_, nonzeros);
    part.values_ = detail::slice(counts.values_, nonzeros);
    part.order_ = slice(counts.order_, documents);
    return part;
  }

  /// `order` must add up to the counts.
  friend Counts with_order(Counts counts, TokenOrder order) {
    counts.order_ = std::move(order);
    return counts;
  }
  /// @endcond

 private:
  friend class detail::CountsBuilder<Scalar>;

  using Storage = detail::CountsStorage<Scalar>;

  Counts(Storage storage, Index words)
      : storage_(std::make_shared<const Storage>(std::move(storage))),
        offsets_(storage_->offsets),
        ids_(storage_->ids),
        values_(storage_->values),
        words_(words) {}

  template <class Sparse>
  static bool is_canonical(const Sparse& matrix) {
    if (!matrix.isCompressed() || matrix.outerIndexPtr() == nullptr || matrix.outerIndexPtr()[0] != 0) {
      return false;
    }
    for (Index d = 0; d < matrix.rows(); ++d) {
      Index previous = -1;
      for (Index i = matrix.outerIndexPtr()[d]; i < matrix.outerIndexPtr()[d + 1]; ++i) {
        const Index word = matrix.innerIndexPtr()[i];
        const auto count = static_cast<double>(matrix.valuePtr()[i]);
        if (word <= previous || word >= matrix.cols() || count == 0 || !detail::is_valid_count(count)) {
          return false;
        }
        previous = word;
      }
    }
    return true;
  }

  template <class Sparse>
  void borrow(const Sparse& matrix) {
    constexpr bool same_ids = std::same_as<typename Sparse::StorageIndex, WordId>;
    Storage storage;
    storage.offsets.assign(matrix.outerIndexPtr(), matrix.outerIndexPtr() + matrix.rows() + 1);
    const std::size_t size = detail::to_size(storage.offsets.back());
    if constexpr (!same_ids) {
      storage.ids.resize(size);
      std::ranges::transform(std::span(matrix.innerIndexPtr(), size), storage.ids.begin(),
                             [](Index word) { return static_cast<WordId>(word); });
    }
    *this = Counts(std::move(storage), matrix.cols());
    values_ = {matrix.valuePtr(), size};
    if constexpr (same_ids) {
      ids_ = {matrix.innerIndexPtr(), size};
    }
  }

  std::shared_ptr<const Storage> storage_;
  std::span<const Index> offsets_;
  std::span<const WordId> ids_;
  std::span<const Scalar> values_;
  Index words_ = 0;
  TokenOrder order_;
};

/// A matrix of doubles gives counts in double, and any other matrix gives counts in float.
template <detail::EigenMatrix Source>
Counts(Source&&) -> Counts<detail::ScalarOf<Source>>;

}  // namespace kedge
