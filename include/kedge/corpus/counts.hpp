#pragma once

#include <Eigen/SparseCore>

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "kedge/core/error.hpp"
#include "kedge/core/types.hpp"

namespace kedge {

/// A count is 0 or between these. Beyond them the E-step's sums could underflow or overflow.
inline constexpr double min_count = 1e-20;
inline constexpr double max_count = 1e12;

/// A view of one document: `counts[i]` occurrences of `words[i]`.
template <Real Scalar = float>
struct Document {
  std::span<const WordId> words{};
  std::span<const Scalar> counts{};

  /// The number of distinct words.
  [[nodiscard]] Index size() const { return std::ssize(words); }

  [[nodiscard]] double tokens() const {
    double total = 0;
    for (const Scalar count : counts) {
      total += static_cast<double>(count);
    }
    return total;
  }
};

namespace detail {

template <Real Scalar>
class CountsBuilder;

template <class T>
concept EigenMatrix = requires(const std::remove_cvref_t<T>& matrix) { matrix.derived().rows(); };

/// Sparse, row-major, stored, of our scalar, and outliving the call.
template <class T, class Scalar, class Plain = std::remove_cvref_t<T>>
concept Borrowable =
    std::is_lvalue_reference_v<T> && std::same_as<typename Plain::Scalar, Scalar> &&
    std::derived_from<Plain, Eigen::SparseCompressedBase<Plain>> && static_cast<bool>(Plain::IsRowMajor);

constexpr bool is_valid_count(double count) {
  return count == 0 ||
         (static_cast<float>(std::min(count, 1.0)) >= static_cast<float>(min_count) && count <= max_count);
}

inline constexpr std::string_view count_rule = "a count must be 0 or a number from 1e-20 to 1e12";

inline void require_word_ids_fit(Index words) {
  require(words >= 0 && words <= std::numeric_limits<WordId>::max(), "the number of words must be from 0 to ",
          std::numeric_limits<WordId>::max(), ", got ", words);
}

}  // namespace detail

/// An immutable sparse documents x words matrix of positive counts or weights. Copies share their storage.
///
/// It borrows a compressed row-major Eigen matrix or `Map` of the same scalar that is an lvalue: that matrix must
/// outlive it, unchanged. It owns a converted copy of anything else: temporary, column-major, dense, integer, or with
/// unsorted, repeated or zero entries. Throws on a count that is negative, NaN or out of range.
template <Real Value = float>
class Counts {
 public:
  using Scalar = Value;

  Counts() = default;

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

  template <Real Other>
    requires(!std::same_as<Other, Scalar>)
  Counts(const Counts<Other>& other) : Counts(detail::CountsBuilder<Scalar>::map(other, [](double n) { return n; })) {}

  [[nodiscard]] Index documents() const { return storage_ ? std::ssize(storage_->offsets) - 1 : 0; }
  [[nodiscard]] Index words() const { return words_; }
  [[nodiscard]] Index nonzeros() const { return std::ssize(values_); }
  [[nodiscard]] double tokens() const { return Document<Scalar>{ids_, values_}.tokens(); }

  /// Its words are in increasing order. `index` is not checked.
  [[nodiscard]] Document<Scalar> document(Index index) const {
    const std::size_t begin = detail::to_size(offset(index));
    const std::size_t size = detail::to_size(offset(index + 1)) - begin;
    return {ids_.subspan(begin, size), values_.subspan(begin, size)};
  }

  /// The number of non-zeros in the documents before `index`, which may be `documents()`.
  [[nodiscard]] Index offset(Index index) const { return detail::at(storage_->offsets, index); }

  /// All non-zero counts, document after document.
  [[nodiscard]] std::span<const Scalar> values() const { return values_; }

  /// Whether every count is a whole number.
  [[nodiscard]] bool is_integral() const {
    return std::ranges::all_of(values_, [](Scalar n) { return n == static_cast<Scalar>(static_cast<Index>(n)); });
  }

  [[nodiscard]] Index empty_documents() const {
    Index empty = 0;
    for (Index d = 0; d < documents(); ++d) {
      empty += offset(d) == offset(d + 1) ? 1 : 0;
    }
    return empty;
  }

  /// For each document, its tokens.
  [[nodiscard]] std::vector<double> lengths() const {
    std::vector<double> lengths(detail::to_size(documents()));
    for (Index d = 0; d < documents(); ++d) {
      detail::at(lengths, d) = document(d).tokens();
    }
    return lengths;
  }

  /// For each word, the number of documents that hold it.
  [[nodiscard]] std::vector<Index> document_frequencies() const {
    std::vector<Index> frequencies(detail::to_size(words_));
    for (const WordId word : ids_) {
      ++detail::at(frequencies, word);
    }
    return frequencies;
  }

  /// For each word, its tokens in all documents.
  [[nodiscard]] Eigen::VectorXd word_totals() const {
    Eigen::VectorXd totals = Eigen::VectorXd::Zero(words_);
    for (std::size_t i = 0; i < ids_.size(); ++i) {
      totals[ids_[i]] += static_cast<double>(values_[i]);
    }
    return totals;
  }

  /// A copy as an Eigen matrix.
  [[nodiscard]] Eigen::SparseMatrix<Scalar, Eigen::RowMajor, Index> to_sparse() const {
    Eigen::SparseMatrix<Scalar, Eigen::RowMajor, Index> matrix(documents(), words_);
    matrix.resizeNonZeros(nonzeros());
    if (storage_) {
      std::ranges::copy(storage_->offsets, matrix.outerIndexPtr());
    }
    std::ranges::copy(ids_, matrix.innerIndexPtr());
    std::ranges::copy(values_, matrix.valuePtr());
    return matrix;
  }

 private:
  friend class detail::CountsBuilder<Scalar>;

  // Offsets are always ours, and 64 bits wide, so that one type serves every Eigen index type.
  struct Storage {
    std::vector<Index> offsets{0};
    std::vector<WordId> ids;
    std::vector<Scalar> values;
  };

  Counts(Storage storage, Index words)
      : storage_(std::make_shared<const Storage>(std::move(storage))),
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
  std::span<const WordId> ids_;
  std::span<const Scalar> values_;
  Index words_ = 0;
};

template <detail::EigenMatrix Source>
Counts(Source&&) -> Counts<detail::ScalarOf<Source>>;

namespace detail {

/// Makes `Counts` a document at a time, from entries in any order: repeats add up and zeros are dropped.
template <Real Scalar>
class CountsBuilder {
 public:
  explicit CountsBuilder(Index words, Index expected_nonzeros = 0) : words_(words) {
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
  void append(const Document<Scalar>& document) {
    storage_.ids.insert(storage_.ids.end(), document.words.begin(), document.words.end());
    storage_.values.insert(storage_.values.end(), document.counts.begin(), document.counts.end());
    storage_.offsets.push_back(std::ssize(storage_.ids));
  }

  Counts<Scalar> finish() && { return {std::move(storage_), words_}; }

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

  /// `source` with `change` applied to every non-zero.
  template <Real Other, class Change>
  static Counts<Scalar> map(const Counts<Other>& source, const Change& change) {
    CountsBuilder builder(source.words(), source.nonzeros());
    for (Index d = 0; d < source.documents(); ++d) {
      const Document<Other> document = source.document(d);
      for (Index i = 0; i < document.size(); ++i) {
        builder.add(at(document.words, i), change(static_cast<double>(at(document.counts, i))));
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
  [[nodiscard]] Index document() const { return std::ssize(storage_.offsets) - 1; }

  void require_valid(Index word, double count) const {
    require(is_valid_count(count), "the count of word ", word, " in document ", document(), " is ", count, "; ",
            count_rule);
  }

  Index words_;
  typename Counts<Scalar>::Storage storage_;
  std::vector<std::pair<WordId, double>> pending_;
};

}  // namespace detail
}  // namespace kedge
