#pragma once

#include <cstdint>
#include <vector>

#include "kedge/corpus/corpus.hpp"
#include "kedge/metadata/condition.hpp"

namespace kedge {

/// Returns the documents whose metadata passes the conditions. A document without a name gets its old number, counted
/// from 1, as its name. `dates` say how any dates are read. Throws if no document passes.
template <Real Scalar>
Corpus<Scalar> select_where(const Corpus<Scalar>& corpus, const std::vector<Condition>& conditions,
                            const DateOptions& dates = {});

/// The options of `split_documents()` and `split_tokens()`.
struct SplitOptions {
  /// This share of the documents or tokens is held out. Raising it leaves less to train on.
  double test_share = 0.1;
  /// Another seed holds out another random part.
  std::uint64_t seed = 1;
};

/// `split_documents()` returns these two parts. Both have all the words, with the same ids.
template <Real Scalar = float>
struct Split {
  /// These documents are for fitting the model.
  Corpus<Scalar> train;
  /// These documents are held out, for judging the model.
  Corpus<Scalar> test;
  /// Each training document came from this row of the input. The rows are in increasing order.
  std::vector<Index> train_rows;
  /// Each held-out document came from this row of the input. The rows are in increasing order.
  std::vector<Index> test_rows;
};

/// `split_tokens()` returns the same documents twice, with each token in one of the two parts.
template <Real Scalar = float>
struct TokenSplit {
  /// These tokens are for fitting the model.
  Corpus<Scalar> train;
  /// These tokens are held out, for judging the model.
  Corpus<Scalar> test;
};

namespace detail {

template <Real Scalar>
Corpus<Scalar> select_documents(const Corpus<Scalar>& corpus, const std::vector<Index>& rows);
template <Real Scalar>
Split<Scalar> split_documents(const Corpus<Scalar>& corpus, const SplitOptions& options);
template <Real Scalar>
TokenSplit<Scalar> split_tokens(const Corpus<Scalar>& corpus, const SplitOptions& options);

}  // namespace detail

/// Returns the documents with the given row numbers, in that order. Word ids stay as they are.
template <Documents Input>
Corpus<detail::ScalarOf<Input>> select_documents(const Input& documents, const std::vector<Index>& rows) {
  return detail::select_documents(detail::to_corpus<detail::ScalarOf<Input>>(documents), rows);
}

/// Holds out a random share of the documents, rounded up.
template <Documents Input>
Split<detail::ScalarOf<Input>> split_documents(const Input& documents, const SplitOptions& options = {}) {
  return detail::split_documents(detail::to_corpus<detail::ScalarOf<Input>>(documents), options);
}

namespace detail {

template <Real Scalar>
Counts<Scalar> part_of_tokens(const Counts<Scalar>& counts, const SplitOptions& options, bool is_test);

}  // namespace detail

/// Holds out each token with probability `test_share`. A fraction of a token stays in one piece. The parts have
/// only counts, and no order or transactions.
template <Documents Input>
TokenSplit<detail::ScalarOf<Input>> split_tokens(const Input& documents, const SplitOptions& options = {}) {
  return detail::split_tokens(detail::to_corpus<detail::ScalarOf<Input>>(documents), options);
}

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/corpus/impl/split.hpp"
#endif
