#pragma once

// The topics of each token, and the segments that they make.

#include <vector>

#include "kedge/model/model.hpp"

namespace kedge {

/// A segment is a stretch of a document whose known tokens all have the same likeliest topic.
struct Segment {
  /// The segment starts at this position, counted from 0.
  Index begin = 0;
  /// The segment ends just before this position.
  Index end = 0;
  /// This topic is the likeliest throughout the segment.
  Index topic = 0;

  /// Compares all the fields.
  bool operator==(const Segment&) const = default;
};

namespace detail {

template <Real Scalar, class... Functors>
TokenFunctors<Scalar> list_of(const Functors&... functors) {
  TokenFunctors<Scalar> list;
  (list.add(functors), ...);
  return list;
}

template <Real Scalar>
std::vector<Matrix<Scalar>> token_topics(const Model<Scalar>& model, const Corpus<Scalar>& corpus,
                                         const TransformOptions& options, const TokenFunctors<Scalar>& functors);
template <Real Scalar>
std::vector<std::vector<Segment>> segments(const Model<Scalar>& model, const Corpus<Scalar>& corpus,
                                           const TransformOptions& options, const TokenFunctors<Scalar>& functors);

}  // namespace detail

/// Returns p(topic | document, word) for every token. Each document gets a matrix, positions x topics, in which a row
/// is zeros if the model lacks the word, and lacks the part of hidden topics. Theta is that of `Model::transform()`,
/// and the token `functors` act once. The documents must keep the order of their tokens.
template <Real Scalar, Documents Input, detail::ActsOnTokens<Scalar>... Functors>
std::vector<Matrix<Scalar>> token_topics(const Model<Scalar>& model, const Input& documents,
                                         const TransformOptions& options = {}, const Functors&... functors) {
  return detail::token_topics(model, detail::to_corpus<Scalar>(documents), options,
                              detail::list_of<Scalar>(functors...));
}

/// Cuts each document wherever the likeliest topic of `token_topics()` changes. Give it a functor such as `BestPath`,
/// or nearly every token is a segment. The segments cover their document, but a document with no known word has none.
/// The documents must keep the order of their tokens.
///
/// @include segments.cpp
template <Real Scalar, Documents Input, detail::ActsOnTokens<Scalar>... Functors>
std::vector<std::vector<Segment>> segments(const Model<Scalar>& model, const Input& documents,
                                           const TransformOptions& options = {}, const Functors&... functors) {
  return detail::segments(model, detail::to_corpus<Scalar>(documents), options, detail::list_of<Scalar>(functors...));
}

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/tokens/impl/token_topics.hpp"
#endif
