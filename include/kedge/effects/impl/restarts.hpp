#pragma once

#include <algorithm>

#include "kedge/effects/effects.hpp"
#include "kedge/effects/firmness.hpp"

namespace kedge {

template <Real Scalar>
EffectsAcrossFits effects_across(const Model<Scalar>& model, const AnyDocuments<Scalar>& corpus,
                                 const std::vector<Model<Scalar>>& refits, const EffectOptions& options) {
  using detail::at;
  const detail::Partners partners(model, refits, options.execution);
  EffectsAcrossFits across{.overlap = std::vector<double>(detail::to_size(model.topics()), 1),
                           .is_firm = partners.firm_topics(),
                           .effects = effects(model, corpus, options)};
  std::vector<Effects> others;
  others.reserve(refits.size());
  for (const Model<Scalar>& other : refits) {
    others.push_back(effects(other, corpus, options));
  }
  partners.mark_findings(across.effects, others);

  const auto widen = [](const auto& figures, const std::vector<Index>& matches, auto& spreads) {
    spreads.resize(figures.size(), std::vector<Spread>(matches.size(), {1, -1}));
    for (std::size_t level = 0; level < figures.size(); ++level) {
      for (std::size_t t = 0; t < matches.size(); ++t) {
        const double value = at(figures[level], matches[t]).value;
        spreads[level][t] = {std::min(spreads[level][t].least, value), std::max(spreads[level][t].greatest, value)};
      }
    }
  };
  const auto add = [&](const Effects& found, const std::vector<Index>& matches) {
    widen(found.shares, matches, across.shares);
    widen(found.differences, matches, across.differences);
  };
  add(across.effects, detail::ids_in({0, model.topics()}));
  const Matrix<Scalar> phi = model.only().phi();
  for (Index i = 0; i < std::ssize(refits); ++i) {
    const std::vector<Index>& matches = partners.topics_in(i);
    add(at(others, i), matches);
    const Matrix<Scalar> other = at(refits, i).only().phi();
    for (Index t = 0; t < model.topics(); ++t) {
      const double common = phi.col(t).cwiseMin(other.col(at(matches, t))).template cast<double>().sum();
      at(across.overlap, t) = std::min(at(across.overlap, t), common);
    }
  }
  return across;
}

}  // namespace kedge
