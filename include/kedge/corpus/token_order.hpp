#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/core/range.hpp"

namespace kedge {

/// A transaction that is given no type has this one. The name is BigARTM's.
inline constexpr std::string_view default_transaction = "@default_transaction";

/// What stands at one position of a document: a token, or a transaction of several tokens that share a topic.
struct TokenView {
  /// The ids of the words. A word that a filter or a model has dropped is -1 here, so that the others keep
  /// their positions.
  std::span<const WordId> words{};
  /// The token or transaction counts this many times.
  double count = 1;
  /// The position of the transaction's type in `TokenOrder::types()`.
  Index type = 0;
};

namespace detail {

/// In plain text only the first two lists have entries.
struct OrderStorage {
  /// The first position of each document, and then the end.
  std::vector<Index> offsets{0};
  std::vector<WordId> words;
  /// For each position: where its words end, its count and its type.
  std::vector<Index> ends;
  std::vector<double> counts;
  std::vector<std::uint8_t> types;
  std::vector<std::string> type_names{std::string(default_transaction)};
  bool is_sequence = true;
};

}  // namespace detail

/// The tokens of each document as they were written, whereas `Counts` sorts and merges them. It is
/// immutable, and copies share their storage.
class TokenOrder {
 public:
  /// Makes an empty order.
  TokenOrder() = default;

  /// @cond LIBRARY_ONLY
  explicit TokenOrder(detail::OrderStorage storage);
  /// @endcond

  /// Returns whether nothing but the counts was kept.
  [[nodiscard]] bool empty() const { return !storage_; }
  /// Returns whether the positions follow the input. They need not if only transactions were kept.
  [[nodiscard]] bool is_sequence() const { return storage_ && storage_->is_sequence; }
  /// Returns whether any position has several words.
  [[nodiscard]] bool has_transactions() const { return storage_ && !storage_->ends.empty(); }
  /// Returns the names of the types of transactions. The first is `default_transaction`.
  [[nodiscard]] std::span<const std::string> types() const {
    return storage_ ? std::span(storage_->type_names) : std::span<const std::string>();
  }

  /// Returns the number of documents, which is 0 for an empty order.
  [[nodiscard]] Index documents() const { return storage_ ? std::ssize(offsets_) - 1 : 0; }
  /// Returns the number of positions in the documents before `document`, which may be `documents()`.
  [[nodiscard]] Index offset(Index document) const { return detail::at(offsets_, document) - offsets_.front(); }
  /// Returns the number of positions in a document. The argument is not checked.
  [[nodiscard]] Index size(Index document) const { return offset(document + 1) - offset(document); }

  /// Returns what stands at one position of a document. The arguments are not checked.
  [[nodiscard]] TokenView at(Index document, Index position) const {
    const detail::OrderStorage& all = *storage_;
    const Index i = detail::at(offsets_, document) + position;
    const detail::Range words = all.ends.empty()
                                    ? detail::Range{i, i + 1}
                                    : detail::Range{i > 0 ? detail::at(all.ends, i - 1) : 0, detail::at(all.ends, i)};
    return {detail::slice(std::span(all.words), words), all.counts.empty() ? 1 : detail::at(all.counts, i),
            all.types.empty() ? 0 : detail::at(all.types, i)};
  }

  /// @cond LIBRARY_ONLY
  /// Consecutive documents, sharing the storage.
  friend TokenOrder slice(TokenOrder order, detail::Range documents) {
    if (!order.empty()) {
      order.offsets_ = detail::slice(order.offsets_, {documents.begin, documents.end + 1});
    }
    return order;
  }
  friend const detail::OrderStorage& storage_of(const TokenOrder& order) { return *order.storage_; }
  /// @endcond

 private:
  std::shared_ptr<const detail::OrderStorage> storage_;
  std::span<const Index> offsets_;
};

namespace detail {

/// Makes a `TokenOrder` a position at a time.
class OrderBuilder {
 public:
  Index type_named(std::string_view name);

  void add(const TokenView& token);

  void add(Index word, double count = 1) {
    const auto id = static_cast<WordId>(word);
    add({{&id, 1}, count});
  }

  /// Adds the positions of a document, but not its end. Word w becomes `new_ids[w]`; without any, ids stay.
  void append(const TokenOrder& source, Index document, std::span<const Index> new_ids = {});

  void end_document() { storage_.offsets.push_back(positions_); }

  void forget_sequence() { storage_.is_sequence = false; }

  TokenOrder finish() &&;

 private:
  template <class T>
  void note(std::vector<T>& list, T value, T usual) const {
    if (value != usual || !list.empty()) {
      list.resize(to_size(positions_), usual);
      list.push_back(value);
    }
  }

  OrderStorage storage_;
  Index positions_ = 0;
  std::vector<Index> own_types_;
};

void require_sequence(const TokenOrder& order, std::string_view what);

}  // namespace detail
}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/corpus/impl/token_order.hpp"
#endif
