#pragma once

#include <algorithm>
#include <vector>

#include "kedge/model/model.hpp"
#include "kedge/regularizers/has_words.hpp"

namespace kedge {

/// A model's topics in the word ids of `corpus`, words x topics, for `Repulsion`. Without a list it takes them all.
/// Words are matched as in `Model::transform`. Those that the model lacks get zeros, and nothing is rescaled.
/// `corpus` is a `Corpus`, a `DiskCorpus` or a `Model`. Throws if no word matches.
template <Real Scalar, detail::HasWords Words>
Matrix<double> aligned_topics(const Model<Scalar>& model, const Words& corpus, std::vector<Index> topics = {}) {
  if (topics.empty()) {
    topics = detail::ids_in({0, model.topics()});
  }
  for (const Index topic : topics) {
    detail::require(topic >= 0 && topic < model.topics(), "the model's topics are from 0 to ", model.topics() - 1,
                    ", got ", topic);
  }
  const std::vector<Index> rows =
      detail::ids_between(corpus.vocabulary(), corpus.words(), model.vocabulary(), model.words())
          .value_or(detail::ids_in({0, model.words()}));
  detail::require(std::ranges::count(rows, -1) < std::ssize(rows), "the model has none of the corpus's words");
  Matrix<double> aligned = Matrix<double>::Zero(corpus.words(), std::ssize(topics));
  for (Index w = 0; w < aligned.rows(); ++w) {
    for (Index s = 0; s < aligned.cols() && detail::at(rows, w) >= 0; ++s) {
      aligned(w, s) = static_cast<double>(model.phi()(detail::at(rows, w), detail::at(topics, s)));
    }
  }
  return aligned;
}

}  // namespace kedge
