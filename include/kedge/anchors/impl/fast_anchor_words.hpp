#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "kedge/anchors/anchor_rows.hpp"
#include "kedge/anchors/simplex_vertices.hpp"

namespace kedge {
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
  require(std::ssize(options.given) <= topics, "there are ", options.given.size(), " given anchors for ", topics,
          " topics");
  check_anchors(words.probabilities, options.given);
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

  const auto commonness = [&](Index w) {
    return from_corpus ? static_cast<double>(at(words.frequencies, w)) : words.probabilities[w];
  };
  ids = top_ids(std::move(ids), options.candidates > 0 ? options.candidates : by_rule, commonness);
  std::ranges::sort(ids);
  return ids;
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

/// The rows of the given anchors and then of the candidates: whole if `dimensions` is the number of words, and
/// otherwise randomly projected.
template <Real Scalar>
PaddedMatrix<Scalar> candidate_points(const Operator<Scalar>& q, std::span<const Index> candidates, Index dimensions,
                                      const AnchorOptions& options) {
  const Range given{0, std::ssize(options.given)};
  const Range others{given.end, given.end + std::ssize(candidates)};
  require_memory(q.execution, PaddedMatrix<Scalar>::bytes(others.end, dimensions), "comparing ", others.end,
                 " anchor candidates in ", dimensions, " dimensions");
  PaddedMatrix<Scalar> points(others.end, dimensions);
  const PaddedMatrix<Scalar> given_columns = anchor_columns(q, options.given);
  if (dimensions == q.words()) {
    points.view(given) = given_columns.view().transpose();
    for (const Range batch : split_evenly(others.size(), column_batch)) {
      const PaddedMatrix<Scalar> columns = q.conditional_columns(slice(candidates, batch));
      points.view({given.end + batch.begin, given.end + batch.end}) = columns.view().transpose();
    }
    return points;
  }
  Random random(options.seed, Stream::projection);
  for (const Range batch : split_evenly(dimensions, column_batch)) {
    const auto signs = sparse_signs<Scalar>(q.words(), batch.size(), random);
    points.view(given).middleCols(batch.begin, batch.size()) =
        inner_products(q.execution, given_columns, signs).array().template cast<Scalar>();
    points.view(others).middleCols(batch.begin, batch.size()) =
        pick_rows(q.conditional_product(signs), candidates).view();
  }
  return points;
}

/// `points` holds the given anchors and then the candidates.
template <Real Scalar>
std::vector<Anchor> choose_anchors(const Execution& execution, const PaddedMatrix<Scalar>& points,
                                   std::span<const Index> candidates, Index topics, const AnchorOptions& options) {
  std::vector<Anchor> anchors = options.given;
  const Index given = std::ssize(anchors);
  for (const Index vertex : simplex_vertices(execution, points, given, topics - given, options.clean_up)) {
    anchors.emplace_back(at(candidates, vertex - given));
  }
  return anchors;
}

}  // namespace detail

template <Real Scalar>
std::vector<Anchor> fast_anchor_words(const Cooccurrence<Scalar>& q, Index topics, const AnchorOptions& options) {
  const detail::Operator<Scalar>& source = operator_of(q);
  const std::vector<Index> candidates = detail::anchor_candidates(source.statistics, topics, options);
  const Index wanted = std::max(options.dimensions, 2 * std::min(topics, q.words()));
  const Index dimensions = options.dimensions == 0 ? q.words() : std::min(wanted, q.words());
  const auto points = detail::candidate_points(source, candidates, dimensions, options);
  return detail::choose_anchors(source.execution, points, candidates, topics, options);
}

template <Real Scalar>
std::vector<Anchor> fast_anchor_words(const LowRankCooccurrence<Scalar>& q, Index topics,
                                      const AnchorOptions& options) {
  const detail::Embedding<Scalar>& embedding = embedding_of(q);
  const std::vector<Index> candidates = detail::anchor_candidates(embedding.statistics, topics, options);
  const auto given = detail::anchor_points(embedding, options.given);
  detail::PaddedMatrix<Scalar> points(given.rows() + std::ssize(candidates), q.rank());
  for (Index i = 0; i < given.rows(); ++i) {
    points.copy_row(i, given, i);
  }
  for (Index i = 0; i < std::ssize(candidates); ++i) {
    points.copy_row(given.rows() + i, embedding.points, detail::at(candidates, i));
  }
  return detail::choose_anchors(embedding.execution, points, candidates, topics, options);
}

KEDGE_FUNC Anchor anchor_of(const Vocabulary& vocabulary, const std::vector<std::string>& words) {
  std::vector<Index> ids;
  for (const std::string& word : words) {
    const Index id = vocabulary.find(word).value_or(-1);
    detail::require(id >= 0, "the anchor word '", word, "' is not in the vocabulary");
    ids.push_back(id);
  }
  return Anchor(std::move(ids));
}

}  // namespace kedge
