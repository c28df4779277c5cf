#pragma once

#include "kedge/corpus/training_documents.hpp"
#include "kedge/fit/checks.hpp"
#include "kedge/fit/extras.hpp"
#include "kedge/fit/like.hpp"

namespace kedge {
namespace detail {

struct Ranks;

template <Real Scalar>
Model<Scalar> fit(CorpusRef<Scalar> documents, const FitOptions& options, AddExtras<Scalar> extras,
                  const Ranks* ranks = nullptr);
template <Real Scalar>
Model<Scalar> update(const Model<Scalar>& model, CorpusRef<Scalar> documents, const FitOptions& options,
                     AddExtras<Scalar> extras);

}  // namespace detail

/// Finds the topics of some documents, and returns them as a model. Anchor words give a start, and regularized EM
/// refines it.
///
/// `documents` is a `Corpus`, `Counts`, an Eigen matrix with a row for each document, or a `BlockSource`, which is
/// streamed. `extras` are any regularizers, and at most one loss, one observer and one `Under`, in any order:
///
///     const auto sharper = kedge::fit(corpus, {.topics = 30}, kedge::SparsePhi{.tau = 0.1}, observer);
///
/// The fit works in float unless you write `fit<double>`. `Model::report()` tells how the fit went. EM leaves each
/// token out of the counts that decide its topic, unless a functor or an option needs plain EM; see
/// `FitOptions::leave_one_out`.
///
/// Costs O(topics * (passes * nonzeros + words * topics)). Throws on an empty corpus, a bad option or too large a
/// model.
///
/// @include quick_start.cpp
template <Real Scalar = float, TrainingDocuments Input, class... Extras>
Model<Scalar> fit(Input&& documents, const FitOptions& options, Extras&&... extras) {  // NOLINT(*-missing-std-forward)
  check_options(options);
  return detail::fit<Scalar>(detail::to_stored<Scalar>(documents), options, detail::adding<Scalar>(extras...));
}

/// Trains a model further on new documents, and returns the new model. The new counts join those that the model has
/// seen, so it makes little difference how the documents are divided into calls.
///
/// An update accepts the same regularizers, loss and observer as `fit()`. It makes one pass unless `options` say
/// otherwise. It rejects the options that concern the start or offline EM. The model keeps its smoothing, and without
/// regularizers it keeps any zeros in Phi. Every level of a hierarchy is updated, and covariates keep their effects.
/// Words are matched as in `Model::transform()`.
///
/// A pass costs O(topics * (10 * nonzeros + batches * words)). If the documents have few of the words, it mostly trains
/// on those alone, and then scales a copy of Phi.
///
/// Regularizers of Phi, several modalities, token functors, and thetaless, one-topic or streamed training work on all
/// the words. Phi is refreshed whenever the counts have grown by 1%, and at least every `batch_size` documents.
///
/// @include update.cpp
template <Real Scalar, TrainingDocuments Input, class... Extras>
Model<Scalar> update(const Model<Scalar>& model, Input&& documents,         // NOLINT(*-missing-std-forward)
                     const FitOptions& options = {}, Extras&&... extras) {  // NOLINT(*-missing-std-forward)
  check_options(model, options);
  return detail::update<Scalar>(model, detail::to_stored<Scalar>(documents), options,
                                detail::adding<Scalar>(extras...));
}

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/fit/impl/fit.hpp"
#endif
