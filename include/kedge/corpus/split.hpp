#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "kedge/core/random.hpp"
#include "kedge/corpus/corpus.hpp"
#include "kedge/metadata/condition.hpp"

namespace kedge {

/// Returns the documents with the given row numbers, in that order. Word ids stay as they are.
template <Documents Input>
Corpus<detail::ScalarOf<Input>> select_documents(const Input& documents, const std::vector<Index>& rows) {
  using Scalar = detail::ScalarOf<Input>;
  const auto corpus = detail::to_corpus<Scalar>(documents);
  for (const Index row : rows) {
    detail::require(row >= 0 && row < corpus.documents(), "rows must be from 0 to ", corpus.documents() - 1, ", got ",
                    row);
  }
  const DocumentInfo& info = corpus.info();
  return Corpus<Scalar>(
      detail::select<Scalar>(corpus, rows), corpus.vocabulary(),
      {detail::picked(info.names, rows), detail::picked(info.labels, rows), detail::picked(info.openings, rows),
       detail::picked(info.sources, rows), detail::select_rows(info.metadata, rows), info.selection,
       detail::picked(info.originals, rows)});
}

/// Returns the documents whose metadata passes the conditions. A document without a name gets its old number, counted
/// from 1, as its name. `dates` say how any dates are read. Throws if no document passes.
template <Real Scalar>
Corpus<Scalar> select_where(const Corpus<Scalar>& corpus, const std::vector<Condition>& conditions,
                            const DateOptions& dates = {}) {
  if (conditions.empty()) {
    return corpus;
  }
  const std::vector<Index> rows = detail::rows_where(corpus.info().metadata, conditions, dates);
  const Corpus<Scalar> selected = select_documents(corpus, rows);
  DocumentInfo info = selected.info();
  std::ranges::copy(detail::described(conditions), std::back_inserter(info.selection));
  info.names.resize(rows.size());
  std::ranges::transform(rows, info.names.begin(), [&](Index row) { return corpus.name(row); });
  return Corpus<Scalar>(selected, corpus.vocabulary(), std::move(info));
}

/// These are the options of `split_documents()` and `split_tokens()`.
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

/// Holds out a random share of the documents, rounded up.
template <Documents Input>
Split<detail::ScalarOf<Input>> split_documents(const Input& documents, const SplitOptions& options = {}) {
  detail::require_fraction("test_share", options.test_share);
  const auto corpus = detail::to_corpus<detail::ScalarOf<Input>>(documents);
  std::vector<Index> train = detail::Random(options.seed, detail::Stream::splitting).permutation(corpus.documents());
  const auto kept = static_cast<Index>((1 - options.test_share) * static_cast<double>(train.size()) + 1e-9);
  std::vector<Index> test(train.begin() + kept, train.end());
  train.resize(detail::to_size(kept));
  std::ranges::sort(train);
  std::ranges::sort(test);
  return {select_documents(corpus, train), select_documents(corpus, test), std::move(train), std::move(test)};
}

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
Counts<Scalar> part_of_tokens(const Counts<Scalar>& counts, const SplitOptions& options, bool is_test) {
  Random random(options.seed, Stream::splitting);
  return CountsBuilder<Scalar>::map(counts, [&](WordId /*word*/, double count) {
    const double whole = std::floor(count);
    const double held = random.binomial(whole, options.test_share);
    const bool holds_fraction = count > whole && random.uniform() < options.test_share;
    return (is_test ? held : whole - held) + (holds_fraction == is_test ? count - whole : 0);
  });
}

}  // namespace detail

/// Holds out each token with probability `test_share`. A fraction of a token stays in one piece. The parts have
/// only counts, and no order or transactions.
template <Documents Input>
TokenSplit<detail::ScalarOf<Input>> split_tokens(const Input& documents, const SplitOptions& options = {}) {
  using Scalar = detail::ScalarOf<Input>;
  detail::require_fraction("test_share", options.test_share);
  const auto corpus = detail::to_corpus<Scalar>(documents);
  const auto part = [&](bool test) {
    return Corpus<Scalar>(detail::part_of_tokens<Scalar>(corpus, options, test), corpus.vocabulary(), corpus.info());
  };
  return {part(false), part(true)};
}

}  // namespace kedge
