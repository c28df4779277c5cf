#pragma once

// The protocol by which kedge and other libraries are compared, so that none is scored by its own inference.

#include <algorithm>
#include <vector>

#include "kedge/corpus/split.hpp"
#include "kedge/scores/coherence.hpp"
#include "kedge/scores/perplexity.hpp"

namespace kedge::test {

/// Every tenth document is a test document.
template <Real Scalar>
Corpus<Scalar> part_of(const Corpus<Scalar>& corpus, bool test) {
  std::vector<Index> rows;
  for (Index d = 0; d < corpus.documents(); ++d) {
    if ((d % 10 == 9) == test) {
      rows.push_back(d);
    }
  }
  return select_documents(corpus, rows);
}

struct Verdict {
  Perplexity perplexity;
  double npmi;
};

/// Words unseen in training are dropped, Phi is mixed with 0.1% of the word frequencies, and Theta has a prior of 0.1,
/// or of 10 / K above 100 topics.
template <Real Scalar>
Verdict judge(const Corpus<Scalar>& corpus, const Matrix<Scalar>& phi) {
  const Corpus<Scalar> train = part_of(corpus, false);
  const Eigen::VectorX<Scalar> frequencies = (train.word_totals() / train.tokens()).template cast<Scalar>();
  const Eigen::VectorX<Scalar> seen = (frequencies.array() > 0).template cast<Scalar>();
  const Model<Scalar> known(Matrix<Scalar>(seen.asDiagonal() * phi));
  const Matrix<Scalar> mixed =
      (static_cast<Scalar>(0.999) * known.phi()).colwise() + static_cast<Scalar>(0.001) * frequencies;
  const double prior = std::min(0.1, 10 / static_cast<double>(phi.cols()));
  const Model<Scalar> scored(mixed, {}, {.steps = 50, .prior = std::vector(detail::to_size(phi.cols()), prior)});
  const auto test = part_of(corpus, true).to_sparse();
  return {perplexity(scored, test * seen.asDiagonal()), npmi(known, train).mean};
}

}  // namespace kedge::test
