#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "kedge/core/random.hpp"
#include "kedge/corpus/condition.hpp"
#include "kedge/corpus/corpus.hpp"

namespace kedge {

/// The documents with the given row numbers, in that order. Word ids stay as they are.
template <Documents Input>
Corpus<detail::ScalarOf<Input>> select_documents(const Input& documents, const std::vector<Index>& rows) {
  using Scalar = detail::ScalarOf<Input>;
  const auto corpus = detail::to_corpus<Scalar>(documents);
  detail::CountsBuilder<Scalar> builder(corpus.words());
  for (const Index row : rows) {
    detail::require(row >= 0 && row < corpus.documents(), "rows must be from 0 to ", corpus.documents() - 1, ", got ",
                    row);
    builder.append(corpus.document(row));
  }
  const DocumentInfo& info = corpus.info();
  return Corpus<Scalar>(
      with_order(std::move(builder).finish(), detail::selected(corpus.order(), rows)), corpus.vocabulary(),
      {detail::picked(info.names, rows), detail::picked(info.labels, rows), detail::picked(info.openings, rows),
       detail::picked(info.sources, rows), detail::select_rows(info.metadata, rows)});
}

/// The documents whose metadata passes the conditions. Those without a name get their old number, from 1, as one.
template <Real Scalar>
Corpus<Scalar> select_where(const Corpus<Scalar>& corpus, const std::vector<Condition>& conditions) {
  if (conditions.empty()) {
    return corpus;
  }
  const std::vector<Index> rows = detail::rows_where(corpus.info().metadata, conditions);
  const Corpus<Scalar> selected = select_documents(corpus, rows);
  DocumentInfo info = selected.info();
  info.names.resize(rows.size());
  std::ranges::transform(rows, info.names.begin(), [&](Index row) { return corpus.name(row); });
  return Corpus<Scalar>(selected, corpus.vocabulary(), std::move(info));
}

struct SplitOptions {
  /// Of the documents, or for `split_tokens` of the tokens.
  double test_share = 0.1;
  std::uint64_t seed = 1;
};

template <Real Scalar = float>
struct Split {
  Corpus<Scalar> train;
  Corpus<Scalar> test;
  /// The row that each document came from, in increasing order.
  std::vector<Index> train_rows;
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

/// The same documents twice, with each token in one of the two.
template <Real Scalar = float>
struct TokenSplit {
  Corpus<Scalar> train;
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
