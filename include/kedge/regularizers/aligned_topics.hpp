#pragma once

#include <vector>

#include "kedge/model/model.hpp"
#include "kedge/regularizers/has_words.hpp"

namespace kedge {

/// Returns a model's topics in the word ids of `corpus`, words x topics, for `Repulsion`. An empty list of `topics`
/// takes them all. `corpus` is a `Corpus`, a `DiskCorpus` or a `Model`.
///
/// Words are matched as in `Model::transform()`. A model without modalities is matched with the corpus's main one.
/// Words that the model lacks get zeros, and nothing is rescaled. Throws if no word matches.
template <Real Scalar>
Matrix<double> aligned_topics(const Model<Scalar>& model, const AnyWords& corpus, std::vector<Index> topics = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/regularizers/impl/aligned_topics.hpp"
#endif
