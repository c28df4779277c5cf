#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "kedge/anchors/low_rank.hpp"
#include "kedge/anchors/simplex_vertices.hpp"

namespace kedge {

struct AnchorOptions {
  /// Only this many of the commonest words may be anchors, since rare words have noisy, extreme rows. At 0 a rule
  /// chooses: the words in 10 or more documents, but at least 5 * topics and at most max(20 * topics, 1500) of them;
  /// for a user's own Q, all words.
  Index candidates = 0;
  /// Nor may a word in fewer documents than this. It needs a Q made from a corpus.
  Index min_documents = 0;
  /// The rows of an unprojected Q are compared after a random projection to this many dimensions, or 2 * topics if
  /// that is more. At 0, or for a smaller vocabulary, they are compared whole.
  Index dimensions = 1000;
  /// Choose each anchor once more, given all the others.
  bool clean_up = true;
  std::uint64_t seed = 1;
};

namespace detail {

inline Index candidates_by_rule(const std::vector<Index>& frequencies, Index topics) {
  const Index common = std::ranges::count_if(frequencies, [](Index documents) { return documents >= 10; });
  return std::clamp(common, 5 * topics, std::max<Index>(20 * topics, 1500));
}

/// The words that may be anchors, in increasing order.
inline std::vector<Index> anchor_candidates(const WordStatistics& words, Index topics, const AnchorOptions& options) {
  require_at_least("topics", topics, 1);
  require_at_least("candidates", options.candidates, 0);
  require_at_least("min_documents", options.min_documents, 0);
  require_at_least("dimensions", options.dimensions, 0);
  const bool from_corpus = !words.frequencies.empty();
  require(from_corpus || options.min_documents == 0, "min_documents needs a Q made from a corpus; use candidates");
  const Index vocabulary = words.probabilities.size();

  std::vector<Index> ids;
  for (Index w = 0; w < vocabulary; ++w) {
    if (words.probabilities[w] > 0 && (!from_corpus || at(words.frequencies, w) >= options.min_documents)) {
      ids.push_back(w);
    }
  }
  const Index by_rule = from_corpus ? candidates_by_rule(words.frequencies, std::min(topics, vocabulary)) : vocabulary;
  const Index kept = std::min(std::ssize(ids), options.candidates > 0 ? options.candidates : by_rule);
  const auto commonness = [&](Index w) {
    return from_corpus ? static_cast<double>(at(words.frequencies, w)) : words.probabilities[w];
  };
  std::ranges::stable_sort(ids, std::greater{}, commonness);
  ids.resize(to_size(kept));
  std::ranges::sort(ids);
  return ids;
}

template <Real Scalar>
PaddedMatrix<Scalar> pick_rows(const PaddedMatrix<Scalar>& matrix, std::span<const Index> ids) {
  PaddedMatrix<Scalar> picked(std::ssize(ids), matrix.cols());
  for (Index i = 0; i < picked.rows(); ++i) {
    picked.row(i) = matrix.row(at(ids, i));
  }
  return picked;
}

/// Achlioptas's projection: entries -1, 0 and 1 with probabilities 1/6, 2/3 and 1/6.
template <Real Scalar>
PaddedMatrix<Scalar> sparse_signs(Index rows, Index cols, Random& random) {
  PaddedMatrix<Scalar> signs(rows, cols);
  for (Index i = 0; i < rows; ++i) {
    for (Scalar& entry : signs.row(i)) {
      const Index face = random.below(6);
      entry = face < 2 ? static_cast<Scalar>(2 * face - 1) : 0;
    }
  }
  return signs;
}

/// The candidates' rows p(. | word), whole if `dimensions` is the number of words and otherwise randomly projected.
template <Real Scalar>
PaddedMatrix<Scalar> candidate_points(const Operator<Scalar>& q, std::span<const Index> candidates, Index dimensions,
                                      std::uint64_t seed) {
  require_memory(q.execution, PaddedMatrix<Scalar>::bytes(std::ssize(candidates), dimensions), "comparing ",
                 candidates.size(), " anchor candidates in ", dimensions, " dimensions");
  PaddedMatrix<Scalar> points(std::ssize(candidates), dimensions);
  if (dimensions == q.words()) {
    for (const Range batch : split_evenly(points.rows(), column_batch)) {
      const auto ids = slice(candidates, batch);
      const PaddedMatrix<Scalar> columns = q.conditional_columns(ids);
      points.view(batch) = columns.view().transpose();
    }
    return points;
  }
  Random random(seed, Stream::projection);
  for (const Range batch : split_evenly(dimensions, column_batch)) {
    const auto part =
        pick_rows(q.conditional_product(sparse_signs<Scalar>(q.words(), batch.size(), random)), candidates);
    points.view().middleCols(batch.begin, batch.size()) = part.view();
  }
  return points;
}

template <Real Scalar>
std::vector<Index> choose_anchors(const Execution& execution, const PaddedMatrix<Scalar>& points,
                                  std::span<const Index> candidates, Index topics, bool clean_up) {
  std::vector<Index> anchors = simplex_vertices(execution, points, topics, clean_up);
  for (Index& anchor : anchors) {
    anchor = at(candidates, anchor);
  }
  return anchors;
}

}  // namespace detail

/// One anchor word for each topic, by FastAnchorWords (Arora et al. 2013): the words whose rows p(. | word) are the
/// corners of the simplex that holds the others. If the data support fewer than `topics`, it returns as many as
/// they do. Ties go to the lowest id. Costs O(dimensions * (nonzeros + candidates * topics)).
template <Real Scalar>
std::vector<Index> fast_anchor_words(const Cooccurrence<Scalar>& q, Index topics, const AnchorOptions& options = {}) {
  const detail::Operator<Scalar>& source = operator_of(q);
  const std::vector<Index> candidates = detail::anchor_candidates(source.statistics, topics, options);
  const Index wanted = std::max(options.dimensions, 2 * std::min(topics, q.words()));
  const Index dimensions = options.dimensions == 0 ? q.words() : std::min(wanted, q.words());
  const auto points = detail::candidate_points(source, candidates, dimensions, options.seed);
  return detail::choose_anchors(source.execution, points, candidates, topics, options.clean_up);
}

/// The same on a projected Q. Costs O(rank * candidates * topics).
template <Real Scalar>
std::vector<Index> fast_anchor_words(const LowRankCooccurrence<Scalar>& q, Index topics,
                                     const AnchorOptions& options = {}) {
  const detail::Embedding<Scalar>& embedding = embedding_of(q);
  const std::vector<Index> candidates = detail::anchor_candidates(embedding.statistics, topics, options);
  const auto points = detail::pick_rows(embedding.points, candidates);
  return detail::choose_anchors(embedding.execution, points, candidates, topics, options.clean_up);
}

}  // namespace kedge
