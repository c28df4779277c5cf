#pragma once

#include <vector>

#include "kedge/corpus/renumbering.hpp"
#include "kedge/model/model.hpp"

namespace kedge::detail {

/// Scores and reports judge a model by its main modality.
template <Real Scalar>
struct MainModality {
  MainModality(const Model<Scalar>& whole, const Corpus<Scalar>& corpus)
      : model(whole.only()), documents(align(corpus, whole.vocabulary(), whole.words())) {
    if (model.words() < whole.words()) {
      const std::vector<Index> ids = words_of_modality(whole.vocabulary(), whole.words(), {});
      documents.counts = renumber(documents.counts, positions_in(ids, whole.words()), model.words()).counts;
    }
  }

  Model<Scalar> model;
  /// In its words.
  AlignedCounts<Scalar> documents;
};

}  // namespace kedge::detail
