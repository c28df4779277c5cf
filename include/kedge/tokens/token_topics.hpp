#pragma once

// The topics of each token, and the segments that they make. See README.md.

#include <algorithm>
#include <concepts>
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

/// Calls `take(document, em)` after an E-step with the functors, from several threads at once.
template <Real Scalar>
void for_each_token_em(const Model<Scalar>& model, const Corpus<Scalar>& corpus, const TransformOptions& options,
                       const TokenFunctors<Scalar>& functors, FunctionRef<void(Index, const TokenEm<Scalar>&)> take) {
  require_sequence(corpus.order(), "finding the topics of tokens");
  functors.check({model.words(), model.topics(), 0, model.vocabulary()});
  const Execution execution = resolve(options.execution);
  require_token_memory<Scalar>(execution, corpus.order(), model.topics());
  const PaddedMatrix<Scalar> theta(model.transform(corpus, options));
  const Vocabulary vocabulary = model.vocabulary();
  const TokenOrder order = align(corpus, vocabulary, model.words()).counts.order();
  const TokenWeights weights(order, {});
  parallel_for(execution, split_evenly(order.documents(), 32), [&](Range documents) {
    TokenEm<Scalar> em(execution.kernels, shared_parts_of(model)->padded_phi, functors,
                       static_cast<int>(model.report().passes.size()));
    for (Index d = documents.begin; d < documents.end; ++d) {
      em.start(order, d, d, weights);
      em.expect(theta.data(d), model.inference().steps + 1);
      take(d, em);
    }
  });
}

template <Real Scalar, class... Functors>
TokenFunctors<Scalar> list_of(const Functors&... functors) {
  TokenFunctors<Scalar> list;
  (list.add(functors), ...);
  return list;
}

}  // namespace detail

/// Returns p(topic | document, word) for every token. Each document gets a matrix, positions x topics, in which a row
/// is zeros if the model lacks the word, and lacks the part of hidden topics. Theta is that of `Model::transform()`,
/// and the token `functors` act once. The documents must keep the order of their tokens.
template <Real Scalar, Documents Input, detail::ActsOnTokens<Scalar>... Functors>
std::vector<Matrix<Scalar>> token_topics(const Model<Scalar>& model, const Input& documents,
                                         const TransformOptions& options = {}, const Functors&... functors) {
  const Corpus<Scalar> corpus = detail::to_corpus<Scalar>(documents);
  const TokenOrder& order = corpus.order();
  const Index positions = order.empty() ? 0 : order.offset(order.documents());
  detail::require_memory(options.execution, detail::PaddedMatrix<Scalar>::bytes(positions, model.topics()),
                         "the topics of ", positions, " tokens");
  std::vector<Matrix<Scalar>> all(detail::to_size(corpus.documents()));
  detail::for_each_token_em<Scalar>(whole_of(model), corpus, options, detail::list_of<Scalar>(functors...),
                                    [&](Index d, const detail::TokenEm<Scalar>& em) {
                                      Matrix<Scalar>& topics = detail::at(all, d);
                                      topics.setZero(order.size(d), model.topics());
                                      for (Index i = 0; const auto& token : em.tokens()) {
                                        std::copy_n(em.topics().data(i++), topics.cols(), &topics(token.position, 0));
                                      }
                                    });
  return all;
}

/// Cuts each document wherever the likeliest topic of `token_topics()` changes. Give it a functor such as `BestPath`,
/// or nearly every token is a segment. The segments cover their document, but a document with no known word has none.
/// The documents must keep the order of their tokens.
///
/// @include segments.cpp
template <Real Scalar, Documents Input, detail::ActsOnTokens<Scalar>... Functors>
std::vector<std::vector<Segment>> segments(const Model<Scalar>& model, const Input& documents,
                                           const TransformOptions& options = {}, const Functors&... functors) {
  const Corpus<Scalar> corpus = detail::to_corpus<Scalar>(documents);
  std::vector<std::vector<Segment>> all(detail::to_size(corpus.documents()));
  detail::for_each_token_em<Scalar>(
      whole_of(model), corpus, options, detail::list_of<Scalar>(functors...),
      [&](Index d, const detail::TokenEm<Scalar>& em) {
        std::vector<Segment>& found = detail::at(all, d);
        for (Index i = 0; const auto& token : em.tokens()) {
          const std::span row(em.topics().data(i++), detail::to_size(model.topics() + model.hidden_topics()));
          const auto likeliest = std::ranges::max_element(row);
          const Index topic = likeliest - row.begin();
          if (*likeliest == 0 || topic >= model.topics() || (!found.empty() && found.back().topic == topic)) {
            continue;
          }
          if (!found.empty()) {
            found.back().end = token.position;
          }
          found.push_back({found.empty() ? 0 : token.position, corpus.order().size(d), topic});
        }
      });
  return all;
}

}  // namespace kedge
