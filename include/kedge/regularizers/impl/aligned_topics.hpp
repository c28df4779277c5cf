#pragma once

#include <algorithm>
#include <string>

#include "kedge/corpus/word_matching.hpp"

namespace kedge {
namespace detail {

/// For each word of the corpus, its row in the model's Phi, or -1.
template <Real Scalar, HasWords Words>
std::vector<Index> rows_in_model(const Model<Scalar>& model, const Words& corpus) {
  const Vocabulary known = model.vocabulary();
  const Vocabulary wanted = corpus.vocabulary();
  if (known.empty() || wanted.empty() || known.modalities() != std::vector{std::string(default_modality)}) {
    return ids_between(wanted, corpus.words(), known, model.words()).value_or(ids_in({0, model.words()}));
  }
  // Matched the other way, a corpus of several named modalities would be refused as ambiguous.
  const std::vector<Index> ids = match_words(known, wanted);
  std::vector<Index> rows(to_size(corpus.words()), -1);
  for (Index row = model.words() - 1; row >= 0; --row) {
    if (at(ids, row) >= 0) {
      at(rows, at(ids, row)) = row;
    }
  }
  return rows;
}

}  // namespace detail

template <Real Scalar>
Matrix<double> aligned_topics(const Model<Scalar>& model, const AnyWords& corpus, std::vector<Index> topics) {
  if (topics.empty()) {
    topics = detail::ids_in({0, model.topics()});
  }
  for (const Index topic : topics) {
    detail::require(topic >= 0 && topic < model.topics(), "the model's topics are from 0 to ", model.topics() - 1,
                    ", got ", topic);
  }
  const std::vector<Index> rows = detail::rows_in_model(model, corpus);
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
