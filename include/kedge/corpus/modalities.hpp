#pragma once

#include <map>
#include <string>
#include <vector>

#include "kedge/corpus/corpus.hpp"

namespace kedge {

/// This maps a modality's name to the factor on its counts. A modality that is left out weighs 1.
using ModalityWeights = std::map<std::string, double>;

/// Returns the corpus with one more modality, such as labels or tags. `tokens[d]` are the new tokens of document d, and
/// may be none. Old words keep their ids. Throws if the corpus has no vocabulary, or has this modality already.
///
/// @include modalities.cpp
template <Real Scalar>
Corpus<Scalar> add_modality(const Corpus<Scalar>& corpus, const std::string& name,
                            const std::vector<std::vector<std::string>>& tokens);

namespace detail {

/// The weights in the order of the vocabulary's modalities, or none if all are 1.
std::vector<double> weights_in_order(const ModalityWeights& weights, const Vocabulary& vocabulary);

/// Adds the `earlier` weight of each modality that has none. The main modality goes by two names.
void keep_earlier_weights(ModalityWeights& weights, const ModalityWeights& earlier, const Vocabulary& vocabulary);

}  // namespace detail
}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/corpus/impl/modalities.hpp"
#endif
