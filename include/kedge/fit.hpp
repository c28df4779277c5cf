#pragma once

#include "kedge/fit/fitting.hpp"

namespace kedge {

/// Finds topics: anchor words give a start, and regularized EM refines it.
///
///     const auto model = kedge::fit(corpus, {.topics = 30});
///     const auto sharper = kedge::fit(corpus, {.topics = 30}, kedge::SparsePhi{.tau = 0.1}, observer);
///
/// `extras` are any regularizers, and at most one loss, one observer and one `Under`. A `BlockSource` is streamed. It
/// works in float unless written `fit<double>`. `model.report()` tells how it went. EM leaves each token out of its own
/// counts unless a functor or an option needs it plain; see `FitOptions::leave_one_out`.
/// Costs O(topics * (passes * nonzeros + words * topics)). Throws on an empty corpus, a bad option or too large a
/// model.
template <Real Scalar = float, TrainingDocuments Input, class... Extras>
Model<Scalar> fit(Input&& documents, const FitOptions& options, Extras&&... extras) {  // NOLINT(*-missing-std-forward)
  detail::check(options);
  detail::require(Documents<Input> || options.covariates.empty(),
                  "covariates need metadata, which streamed documents lack; read them into a Corpus");
  auto sorted = detail::FitExtras<Scalar>::of(extras...);
  if constexpr (requires { documents.info().metadata; }) {
    if (!options.covariates.empty()) {
      sorted.metadata = documents.info().metadata;
    }
  }
  return detail::fit(detail::to_collection<Scalar>(documents), options, std::move(sorted));
}

/// Goes on from a model with new documents, whose counts join those that the model has seen. It makes no difference how
/// they are divided into calls. The model keeps its smoothing, and without regularizers any zeros in Phi.
/// Every level of a hierarchy goes on. Words are matched as in `Model::transform`. It makes one pass unless
/// `options` say otherwise, and refuses those that concern the start or offline EM.
/// A pass costs O(topics * (10 * nonzeros + batches * words)).
template <Real Scalar, TrainingDocuments Input, class... Extras>
Model<Scalar> update(const Model<Scalar>& model, Input&& documents,         // NOLINT(*-missing-std-forward)
                     const FitOptions& options = {}, Extras&&... extras) {  // NOLINT(*-missing-std-forward)
  const auto stored = detail::to_stored<Scalar>(documents);
  const auto update_level = [&](const Model<Scalar>& level, const FitOptions& own, detail::FitExtras<Scalar> sorted) {
    const detail::Collection<Scalar> corpus(detail::in_words_of(stored, level.vocabulary(), level.words()));
    return detail::update(level, corpus, own, std::move(sorted));
  };
  const Model<Scalar> updated = update_level(model, options, detail::FitExtras<Scalar>::of(extras...));
  return detail::with_upper_levels_changed<Scalar>(model, updated, options.execution, [&](const Model<Scalar>& level) {
    return update_level(level, detail::for_upper_level(options), {});
  });
}

}  // namespace kedge
