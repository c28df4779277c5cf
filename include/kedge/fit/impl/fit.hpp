#pragma once

#include <utility>

#include "kedge/fit/fitting.hpp"

namespace kedge::detail {

template <Real Scalar>
Model<Scalar> fit(CorpusRef<Scalar> documents, const FitOptions& options, AddExtras<Scalar> extras,
                  const Ranks* ranks) {
  return Fitting<Scalar>::fit(collection_of(documents, ranks != nullptr ? *ranks : Ranks()), options,
                              extras_from(extras));
}

template <Real Scalar>
Model<Scalar> update(const Model<Scalar>& model, CorpusRef<Scalar> documents, const FitOptions& options,
                     AddExtras<Scalar> extras) {
  const auto update_level = [&](const Model<Scalar>& level, FitOptions own, FitExtras<Scalar> sorted) {
    const Collection<Scalar> corpus = collection_in_words_of(documents, level.vocabulary(), level.words());
    if (level.inference().coding) {
      return updated_categories(level, corpus, own);
    }
    own.topics = 0;
    return changed_whole<Scalar>(level, [&](const Model<Scalar>& whole) {
      return Fitting<Scalar>::update(whole, corpus, own, std::move(sorted));
    });
  };
  const Model<Scalar> updated = update_level(model, options, extras_from(extras));
  return with_upper_levels_changed<Scalar>(model, updated, options.execution, [&](const Model<Scalar>& level) {
    return update_level(level, for_upper_level(options), {});
  });
}

}  // namespace kedge::detail
