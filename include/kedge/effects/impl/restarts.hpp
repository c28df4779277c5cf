#pragma once

#include <algorithm>

#include "kedge/effects/effects.hpp"
#include "kedge/scores/matching.hpp"

namespace kedge {

template <Real Scalar>
EffectsAcrossFits effects_across(const Model<Scalar>& model, const AnyDocuments<Scalar>& corpus,
                                 const std::vector<Model<Scalar>>& restarts, const EffectOptions& options) {
  using detail::at;
  EffectsAcrossFits across{.overlap = std::vector<double>(detail::to_size(model.topics()), 1)};
  const auto widen = [](const auto& figures, const std::vector<Index>& matches, auto& spreads) {
    spreads.resize(figures.size(), std::vector<Spread>(matches.size(), {1, -1}));
    for (std::size_t level = 0; level < figures.size(); ++level) {
      for (std::size_t t = 0; t < matches.size(); ++t) {
        const double value = at(figures[level], matches[t]).value;
        spreads[level][t] = {std::min(spreads[level][t].least, value), std::max(spreads[level][t].greatest, value)};
      }
    }
  };
  const auto add = [&](const Model<Scalar>& fitted, const std::vector<Index>& matches) {
    const Effects found = effects(fitted, corpus, options);
    widen(found.shares, matches, across.shares);
    widen(found.differences, matches, across.differences);
  };
  add(model, detail::ids_in({0, model.topics()}));
  for (const Model<Scalar>& other : restarts) {
    detail::require(other.vocabulary() == model.vocabulary(), "a restart must have the model's words");
    const Matching matching = match_topics(other.only().phi(), model.only().phi());
    for (Index t = 0; t < model.topics(); ++t) {
      at(across.overlap, t) = std::min(at(across.overlap, t), 1 - matching.errors[t] / 2);
    }
    add(other, matching.topics);
  }
  return across;
}

}  // namespace kedge
