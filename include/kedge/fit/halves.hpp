#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "kedge/core/random.hpp"
#include "kedge/fit/start/guidance.hpp"
#include "kedge/scores/assignment.hpp"
#include "kedge/scores/cosines.hpp"

namespace kedge::detail {

/// For each seed and given anchor, the document with the most words that has it.
template <Real Scalar>
std::vector<bool> holders_of_given_words(const Corpus<Scalar>& corpus, const FitOptions& options) {
  std::vector<Index> words;
  const Guidance guidance(options.guides, std::ssize(options.guides), corpus.vocabulary(), corpus.words());
  for (const Seeds& seeds : guidance.seeds) {
    words.insert(words.end(), seeds.words.begin(), seeds.words.end());
  }
  for (const Anchor& anchor : options.anchors) {
    words.insert(words.end(), anchor.words.begin(), anchor.words.end());
  }
  std::vector<Index> holders(to_size(corpus.words()), -1);
  for (Index d = 0; d < corpus.documents() && !words.empty(); ++d) {
    for (const WordId word : corpus.document(d).words) {
      Index& holder = at(holders, word);
      holder = holder < 0 || corpus.document(d).size() > corpus.document(holder).size() ? d : holder;
    }
  }
  std::vector<bool> is_holder(to_size(corpus.documents()));
  for (const Index word : words) {
    if (word >= 0 && word < corpus.words() && at(holders, word) >= 0) {
      at(is_holder, at(holders, word)) = true;
    }
  }
  return is_holder;
}

/// Two random halves of the documents. Each has the other's as empty rows, so that whatever goes by a document's number
/// still applies. Both get a document with each seed and given anchor, without which a fit would refuse it.
template <Real Scalar>
std::array<Corpus<Scalar>, 2> halves_of(const Corpus<Scalar>& corpus, const FitOptions& options) {
  std::vector<Index> order = Random(options.seed, Stream::splitting).permutation(corpus.documents());
  std::erase_if(order, [&](Index d) { return corpus.document(d).size() == 0; });
  require(order.size() >= 2, "there are too few documents to compare sizes on halves of them");
  const std::vector<Index> positions = positions_in(order, corpus.documents());
  const std::vector<bool> is_in_both = holders_of_given_words(corpus, options);
  const auto half = [&](Index parity) {
    std::vector<Index> rows = ids_in({0, corpus.documents()});
    for (Index& d : rows) {
      d = at(positions, d) % 2 == parity || at(is_in_both, d) ? d : -1;
    }
    return Corpus<Scalar>(select<Scalar>(corpus, rows), corpus.vocabulary(), corpus.info());
  };
  return {half(0), half(1)};
}

/// The cosine between each topic and its partner in another model, paired one to one so that the sum is greatest.
template <Real Scalar>
Eigen::VectorXd partner_cosines(const Execution& execution, const Model<Scalar>& model, const Model<Scalar>& other) {
  const Matrix<double> cosines = column_cosines(execution, padded_phi(model.only()), padded_phi(other.only()));
  const std::vector<Index> partners = Assignment::solve(1 - cosines.array());
  Eigen::VectorXd paired(model.topics());
  for (Index t = 0; t < paired.size(); ++t) {
    paired[t] = std::min(1.0, cosines(t, at(partners, t)));
  }
  return paired;
}

}  // namespace kedge::detail
