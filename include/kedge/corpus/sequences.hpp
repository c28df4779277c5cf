#pragma once

// Documents that keep the order of their tokens, or hold transactions. See examples/manual/token-order.md.

#include <string>
#include <vector>

#include "kedge/corpus/corpus.hpp"

namespace kedge {

/// A transaction is a set of tokens that share a topic, such as a user and the item that they bought, or the words of a
/// sentence.
struct Transaction {
  /// The ids of the tokens, which may be of any modalities.
  std::vector<Index> words{};
  /// The transaction occurs this often. Raising it gives the transaction more weight.
  double count = 1;
  /// `FitOptions::transaction_weights` refers to the transaction by this name. Empty stands for `default_transaction`.
  std::string type{};
};

/// Makes documents that remember the order of their tokens. Each document is a list of word ids below `words`, in the
/// order that they were written.
template <Real Scalar = float>
Counts<Scalar> counts_in_order(const std::vector<std::vector<Index>>& documents, Index words);

/// Makes documents from lists of transactions, whose word ids are below `words`. Each word of a transaction counts as
/// often as the transaction does.
template <Real Scalar = float>
Counts<Scalar> counts_of_transactions(const std::vector<std::vector<Transaction>>& documents, Index words);

/// Joins passages into their texts again, and makes each passage one transaction. So with `TextOptions::passage_words`
/// at 1, the words of each sentence share a topic. Throws unless the corpus was cut into passages and has whole counts.
template <Real Scalar>
Corpus<Scalar> passages_as_transactions(const Corpus<Scalar>& passages);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/corpus/impl/sequences.hpp"
#endif
