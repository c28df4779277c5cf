#pragma once

#include "kedge/corpus/disk_corpus.hpp"
#include "kedge/model/model.hpp"

namespace kedge {
namespace detail {

template <Real Scalar>
Corpus<Scalar> in_words(const Corpus<Scalar>& corpus, const Vocabulary& vocabulary, Index words);
template <Real Scalar>
DiskCorpus<Scalar> in_words(const DiskCorpus<Scalar>& corpus, const Vocabulary& vocabulary, Index words);

}  // namespace detail

/// Returns a `Corpus` or a `DiskCorpus` with the model's word ids and vocabulary. Words are matched as in
/// `Model::transform()`. Words that the model lacks are dropped.
template <Real Scalar, class AnyCorpus>
AnyCorpus in_words_of(const Model<Scalar>& model, const AnyCorpus& corpus) {
  return detail::in_words(corpus, model.vocabulary(), model.words());
}

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/model/impl/in_words_of.hpp"
#endif
