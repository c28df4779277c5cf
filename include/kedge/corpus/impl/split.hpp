#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "kedge/core/random.hpp"

namespace kedge {
namespace detail {

template <Real Scalar>
Corpus<Scalar> select_documents(const Corpus<Scalar>& corpus, const std::vector<Index>& rows) {
  for (const Index row : rows) {
    require(row >= 0 && row < corpus.documents(), "rows must be from 0 to ", corpus.documents() - 1, ", got ", row);
  }
  const DocumentInfo& info = corpus.info();
  return Corpus<Scalar>(
      select<Scalar>(corpus, rows), corpus.vocabulary(),
      {picked(info.names, rows), picked(info.labels, rows), picked(info.openings, rows), picked(info.sources, rows),
       select_rows(info.metadata, rows), info.selection, picked(info.originals, rows)});
}

template <Real Scalar>
Split<Scalar> split_documents(const Corpus<Scalar>& corpus, const SplitOptions& options) {
  require_fraction("test_share", options.test_share);

  std::vector<Index> train = Random(options.seed, Stream::splitting).permutation(corpus.documents());
  const auto kept = static_cast<Index>((1 - options.test_share) * static_cast<double>(train.size()) + 1e-9);
  std::vector<Index> test(train.begin() + kept, train.end());
  train.resize(to_size(kept));
  std::ranges::sort(train);
  std::ranges::sort(test);
  return {select_documents(corpus, train), select_documents(corpus, test), std::move(train), std::move(test)};
}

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

template <Real Scalar>
TokenSplit<Scalar> split_tokens(const Corpus<Scalar>& corpus, const SplitOptions& options) {
  require_fraction("test_share", options.test_share);

  const auto part = [&](bool test) {
    return Corpus<Scalar>(part_of_tokens<Scalar>(corpus, options, test), corpus.vocabulary(), corpus.info());
  };
  return {part(false), part(true)};
}

}  // namespace detail

template <Real Scalar>
Corpus<Scalar> select_where(const Corpus<Scalar>& corpus, const std::vector<Condition>& conditions,
                            const DateOptions& dates) {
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

}  // namespace kedge
