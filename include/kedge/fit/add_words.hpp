#pragma once

#include "kedge/corpus/add_words_options.hpp"
#include "kedge/corpus/training_documents.hpp"
#include "kedge/model/model.hpp"

namespace kedge {
namespace detail {

template <Real Scalar>
Model<Scalar> add_words(const Model<Scalar>& model, CorpusRef<Scalar> documents, const AddWordsOptions& options);

}  // namespace detail

/// Returns the model with the documents' new words after its own. Call `update()` next, with the same documents.
///
/// The filter that chose the model's words chooses the new ones too, so the documents should be unfiltered. A word
/// that is too rare joins in a later call, once enough documents have had it. Old ids never move, and frozen topics do
/// not get the new words. Costs one `Model::transform()`. Throws if the model's words have spellings and the documents'
/// words do not.
///
/// @include add_words.cpp
template <Real Scalar, TrainingDocuments Input>
Model<Scalar> add_words(const Model<Scalar>& model, Input&& documents,  // NOLINT(*-missing-std-forward)
                        const AddWordsOptions& options = {}) {
  return detail::add_words<Scalar>(model, detail::to_stored<Scalar>(documents), options);
}

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/fit/impl/add_words.hpp"
#endif
