#pragma once

#include <cstdint>

#include "kedge/corpus/training_documents.hpp"
#include "kedge/model/model.hpp"

namespace kedge {

/// The options of `add_topics()`.
struct AddTopicsOptions {
  /// Another seed changes the random choices in the fit of the new topics.
  std::uint64_t seed = 1;
  /// The threads, vector kernels and memory limit of the call.
  Execution execution{};
};

namespace detail {

template <Real Scalar>
Model<Scalar> add_topics(const Model<Scalar>& model, CorpusRef<Scalar> documents, Index count,
                         const AddTopicsOptions& options);

}  // namespace detail

/// Returns the model with `count` more topics, for what it explains badly in these documents. The old topics keep their
/// words and numbers. The new ones weigh little until you call `update()` with the same documents.
///
/// It calls `add_words()` first, unless you have done so with these documents. Costs about one `fit()` of them.
///
/// The new topics are first fitted to the words that are over twice as frequent as the model expects, and then to the
/// whole documents, beside frozen copies of the old topics.
///
/// @include add_topics.cpp
template <Real Scalar, TrainingDocuments Input>
Model<Scalar> add_topics(const Model<Scalar>& model, Input&& documents,  // NOLINT(*-missing-std-forward)
                         Index count, const AddTopicsOptions& options = {}) {
  return detail::add_topics<Scalar>(model, detail::to_stored<Scalar>(documents), count, options);
}

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/fit/impl/add_topics.hpp"
#endif
