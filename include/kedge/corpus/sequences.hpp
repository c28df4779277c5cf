#pragma once

// Documents that keep the order of their tokens, or hold transactions. See ../tokens/README.md.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "kedge/corpus/corpus.hpp"

namespace kedge {

/// A transaction is a set of tokens that share a topic, such as a user and the item that they bought, or the words of a
/// sentence.
struct Transaction {
  /// These are the ids of the tokens, which may be of any modalities.
  std::vector<Index> words{};
  /// The transaction occurs this often. Raising it gives the transaction more weight.
  double count = 1;
  /// `FitOptions::transaction_weights` refers to the transaction by this name. Empty stands for `default_transaction`.
  std::string type{};
};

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

/// Makes documents that remember the order of their tokens. Each document is a list of word ids below `words`, in the
/// order that they were written.
template <Real Scalar = float>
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

/// Makes documents from lists of transactions, whose word ids are below `words`. Each word of a transaction counts as
/// often as the transaction does.
template <Real Scalar = float>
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

/// Joins passages into their texts again, and makes each passage one transaction. So with `TextOptions::passage_words`
/// at 1, the words of each sentence share a topic. Throws unless the corpus was cut into passages and has whole counts.
template <Real Scalar>
Corpus<Scalar> passages_as_transactions(const Corpus<Scalar>& passages) {
  const DocumentInfo& parts = passages.info();
  detail::require(std::ssize(parts.sources) == passages.documents() && passages.is_integral(),
                  "passages_as_transactions needs text that was cut into passages");
  detail::OrderBuilder order;
  std::vector<Index> first_rows;
  DocumentInfo info{.selection = parts.selection};
  std::vector<WordId> words;
  for (Index d = 0; d < passages.documents(); ++d) {
    if (d == 0 || detail::at(parts.sources, d) != detail::at(parts.sources, d - 1)) {
      first_rows.push_back(d);
      info.names.push_back(detail::without_passage_number(passages.name(d)));
      info.openings.emplace_back();
    }
    info.openings.back() += parts.openings.empty() ? "" : detail::at(parts.openings, d);
    const Document<Scalar> passage = passages.document(d);
    words.clear();
    for (std::size_t i = 0; i < passage.words.size(); ++i) {
      words.insert(words.end(), static_cast<std::size_t>(passage.counts[i]), passage.words[i]);
    }
    if (!words.empty()) {
      order.add({words});
    }
    if (d + 1 == passages.documents() || detail::at(parts.sources, d + 1) != detail::at(parts.sources, d)) {
      order.end_document();
    }
  }
  info.labels = detail::picked(parts.labels, first_rows);
  info.metadata = detail::select_rows(parts.metadata, first_rows);
  Vocabulary vocabulary = passages.vocabulary();
  if (const detail::TextRecipe* recipe = recipe_of(vocabulary)) {
    detail::TextRecipe joined = *recipe;
    joined.has_transactions = true;
    vocabulary = with_recipe(vocabulary, std::move(joined));
  }
  return Corpus<Scalar>(detail::counts_of<Scalar>(std::move(order).finish(), passages.words()), vocabulary,
                        std::move(info));
}

}  // namespace kedge
