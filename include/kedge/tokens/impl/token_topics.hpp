#pragma once

#include <algorithm>
#include <span>

#include "kedge/corpus/renumbering.hpp"
#include "kedge/inference/token_em.hpp"

namespace kedge::detail {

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
    TokenEm<Scalar> em(execution.kernels, padded_phi(model), functors, static_cast<int>(model.report().passes.size()));
    for (Index d = documents.begin; d < documents.end; ++d) {
      em.start(order, d, d, weights);
      em.expect(theta.data(d), model.inference().steps + 1);
      take(d, em);
    }
  });
}

template <Real Scalar>
std::vector<Matrix<Scalar>> token_topics(const Model<Scalar>& model, const Corpus<Scalar>& corpus,
                                         const TransformOptions& options, const TokenFunctors<Scalar>& functors) {
  const TokenOrder& order = corpus.order();
  const Index positions = order.empty() ? 0 : order.offset(order.documents());
  require_memory(options.execution, PaddedMatrix<Scalar>::bytes(positions, model.topics()), "the topics of ", positions,
                 " tokens");
  std::vector<Matrix<Scalar>> all(to_size(corpus.documents()));
  for_each_token_em<Scalar>(whole_of(model), corpus, options, functors, [&](Index d, const TokenEm<Scalar>& em) {
    Matrix<Scalar>& topics = at(all, d);
    topics.setZero(order.size(d), model.topics());
    for (Index i = 0; const auto& token : em.tokens()) {
      std::copy_n(em.topics().data(i++), topics.cols(), &topics(token.position, 0));
    }
  });
  return all;
}

template <Real Scalar>
std::vector<std::vector<Segment>> segments(const Model<Scalar>& model, const Corpus<Scalar>& corpus,
                                           const TransformOptions& options, const TokenFunctors<Scalar>& functors) {
  std::vector<std::vector<Segment>> all(to_size(corpus.documents()));
  for_each_token_em<Scalar>(whole_of(model), corpus, options, functors, [&](Index d, const TokenEm<Scalar>& em) {
    std::vector<Segment>& found = at(all, d);
    for (Index i = 0; const auto& token : em.tokens()) {
      const std::span row(em.topics().data(i++), to_size(model.topics() + model.hidden_topics()));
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

}  // namespace kedge::detail
