#pragma once

#include <utility>

#include "kedge/corpus/passage_joiner.hpp"

namespace kedge {
namespace detail {

/// The counts that an order adds up to, which keep it.
template <Real Scalar>
Counts<Scalar> counts_of(const TokenOrder& order, Index words) {
  CountsBuilder<Scalar> builder(words);
  for (Index d = 0; d < order.documents(); ++d) {
    for (Index i = 0; i < order.size(d); ++i) {
      const TokenView token = order.at(d, i);
      for (const WordId word : token.words) {
        builder.add(word, token.count);
      }
    }
    builder.end_document();
  }
  return with_order(std::move(builder).finish(), order);
}

inline WordId checked_word(Index word, Index words, Index document) {
  require(word >= 0 && word < words, "document ", document, " has word ", word, ", but there are ", words, " words");
  return static_cast<WordId>(word);
}

}  // namespace detail

template <Real Scalar>
Counts<Scalar> counts_in_order(const std::vector<std::vector<Index>>& documents, Index words) {
  detail::OrderBuilder order;
  for (Index d = 0; d < std::ssize(documents); ++d) {
    for (const Index word : detail::at(documents, d)) {
      order.add(detail::checked_word(word, words, d));
    }
    order.end_document();
  }
  return detail::counts_of<Scalar>(std::move(order).finish(), words);
}

template <Real Scalar>
Counts<Scalar> counts_of_transactions(const std::vector<std::vector<Transaction>>& documents, Index words) {
  detail::OrderBuilder order;
  std::vector<WordId> ids;
  for (Index d = 0; d < std::ssize(documents); ++d) {
    for (const Transaction& transaction : detail::at(documents, d)) {
      detail::require(!transaction.words.empty(), "document ", d, " has a transaction without words");
      ids.clear();
      for (const Index word : transaction.words) {
        ids.push_back(detail::checked_word(word, words, d));
      }
      order.add({ids, transaction.count, order.type_named(transaction.type)});
    }
    order.end_document();
  }
  return detail::counts_of<Scalar>(std::move(order).finish(), words);
}

template <Real Scalar>
Corpus<Scalar> passages_as_transactions(const Corpus<Scalar>& passages) {
  detail::PassageJoiner<Scalar, InMemory> joiner({});
  joiner.add(passages);
  const Corpus<Scalar> texts = std::move(joiner).finish(passages.words(), passages.vocabulary());
  DocumentInfo info = texts.info();
  info.selection = passages.info().selection;
  return Corpus<Scalar>(texts, texts.vocabulary(), std::move(info));
}

}  // namespace kedge
