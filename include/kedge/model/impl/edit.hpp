#pragma once

#include <algorithm>
#include <string_view>
#include <utility>

#include "kedge/model/categories.hpp"
#include "kedge/model/changing.hpp"
#include "kedge/model/hierarchy.hpp"
#include "kedge/model/placing.hpp"

namespace kedge {
namespace detail {

inline void require_topic_in(std::string_view list, Index topic, Index topics) {
  require(topic >= 0 && topic < topics, "the topics in ", list, " must be from 0 to ", topics - 1, ", got ", topic);
}

/// For each topic, the lowest that it is merged with, which may be itself, or -1 if it is dropped.
inline std::vector<Index> places_after(const Edits& edits, Index topics) {
  std::vector<Index> places = ids_in({0, topics});
  for (const Index topic : edits.drops) {
    require_topic_in("drops", topic, topics);
    at(places, topic) = -1;
  }
  require(std::ranges::count(places, -1) < topics, "drops has all ", topics, " topics; keep at least one");
  for (const std::vector<Index>& merge : edits.merges) {
    for (const Index topic : merge) {
      require_topic_in("merges", topic, topics);
      require(at(places, topic) >= 0, "topic ", topic, " is in both merges and drops; take it out of one");
      const Index first = at(places, merge.front());
      const Index own = at(places, topic);
      std::ranges::replace(places, std::max(first, own), std::min(first, own));
    }
    require(!merge.empty() && std::ranges::count(merge, merge.front()) < std::ssize(merge),
            "each list in merges needs at least two different topics");
  }
  return places;
}

/// Gives the names to the topics at `places`.
inline void rename(std::vector<TopicInfo>& topics, const std::map<Index, std::string>& names,
                   const std::vector<Index>& places) {
  std::map<Index, Index> named_by;
  for (const auto& [topic, name] : names) {
    require_topic_in("names", topic, std::ssize(places));
    const Index place = at(places, topic);
    require(place >= 0, "topic ", topic, " is in both names and drops; take it out of one");
    const Index first = named_by.emplace(place, topic).first->second;
    require(names.at(first) == name, "topics ", first, " and ", topic, " are merged, but names calls them ",
            excerpt(names.at(first)), " and ", excerpt(name), "; give one name");
    at(topics, place).name = name;
  }
  // Guides refuse equal names, so `topics_like` could not start from the model.
  for (const auto& [place, topic] : named_by) {
    const std::string& name = at(topics, place).name;
    for (Index other = 0; other < std::ssize(places) && !name.empty(); ++other) {
      require(other == place || at(places, other) != other || at(topics, other).name != name, "topics ", topic, " and ",
              other, " would both be named ", excerpt(name), "; merge them, or change one in names");
    }
  }
}

/// What each topic weighs in a merge, modalities x topics. The smoothing counts among its tokens, so that the merged
/// Phi is just what the summed counts and the summed smoothing give.
template <Real Scalar>
Matrix<double> merging_weights(const ModelParts<Scalar>& parts) {
  const ModalityIds modality_of = modality_ids_of(parts.vocabulary);
  if (!parts.seen.empty()) {
    return smoothed_sizes(parts.seen, modality_of, parts.phi.rows());
  }
  Matrix<double> weights = Matrix<double>::Ones(modality_of.count, parts.phi.cols());
  for (Index m = 0; m < weights.rows(); ++m) {
    std::ranges::copy(parts.report.topic_shares, &weights(m, 0));
  }
  return weights;
}

/// Topics that all weigh nothing weigh alike.
template <Real Scalar>
void merge_words(ModelParts<Scalar>& parts, const std::vector<Index>& members, const Matrix<double>& weights) {
  const ModalityIds modality_of = modality_ids_of(parts.vocabulary);
  Matrix<Scalar>& phi = parts.phi.to_change();
  for (Index w = 0; w < phi.rows(); ++w) {
    double weighted = 0;
    double total = 0;
    double plain = 0;
    for (const Index t : members) {
      weighted += weights(modality_of[w], t) * static_cast<double>(phi(w, t));
      total += weights(modality_of[w], t);
      plain += static_cast<double>(phi(w, t));
    }
    phi(w, members.front()) =
        static_cast<Scalar>(total > 0 ? weighted / total : plain / static_cast<double>(members.size()));
  }
}

inline void append_new(const std::vector<std::string>& more, std::vector<std::string>& list) {
  std::ranges::copy_if(more, std::back_inserter(list),
                       [&](const std::string& entry) { return std::ranges::count(list, entry) == 0; });
}

/// Labels that were typed before an edit go on meaning their categories.
inline void keep_old_names(const std::vector<TopicInfo>& before, const std::vector<Index>& places,
                           std::vector<TopicInfo>& categories) {
  for (std::size_t c = 0; c < before.size(); ++c) {
    TopicInfo& category = at(categories, places[c]);
    require(!category.name.empty(), "a category needs a name");
    append_new({before[c].name}, category.aliases);
    std::erase(category.aliases, category.name);
  }
}

/// Adds all that a topic has besides its Phi to an earlier topic.
template <Real Scalar>
void absorb(ModelParts<Scalar>& parts, Index into, Index from) {
  // Priors add up, so to first order the logarithms of their factors are averaged.
  const std::vector<double>& prior = parts.inference.prior;
  const double both = prior.empty() ? 0 : at(prior, into) + at(prior, from);
  const double part = both > 0 ? at(prior, from) / both : 0.5;
  Matrix<double>& coefficients = parts.inference.covariates.coefficients;
  for (Index feature = 0; feature < coefficients.rows(); ++feature) {
    coefficients(feature, into) += part * (coefficients(feature, from) - coefficients(feature, into));
  }

  for (std::vector<double>* list : {&parts.report.topic_shares, &parts.inference.prior}) {
    if (!list->empty()) {
      at(*list, into) += at(*list, from);
    }
  }
  const auto add_column = [&](auto& matrix) {
    for (Index row = 0; row < matrix.rows(); ++row) {
      matrix(row, into) += matrix(row, from);
    }
  };
  add_column(parts.seen.sizes);
  add_column(parts.seen.smoothing);
  add_column(parts.seen.by_word.to_change());

  for (Index parent = 0; parent < parts.lineage.psi.cols(); ++parent) {
    parts.lineage.psi(into, parent) += parts.lineage.psi(from, parent);
  }

  std::vector<Anchor>& anchors = parts.report.anchors;
  if (from < std::ssize(anchors) && at(anchors, into).words.empty()) {
    at(anchors, into) = at(anchors, from);
  }
  TopicInfo& info = at(parts.topics, into);
  const TopicInfo& other = at(parts.topics, from);
  info.name = info.name.empty() ? other.name : info.name;
  info.frozen = info.frozen && other.frozen;
  info.background = info.background && other.background;
  append_new(other.seeds, info.seeds);
  append_new(other.aliases, info.aliases);
  parts.report.validation.reset();
}

template <Real Scalar>
Edited<Scalar> edit_own_level(const Model<Scalar>& model, const Edits& edits) {
  const std::vector<Index> places = places_after(edits, model.topics());
  std::map<Index, std::vector<Index>> members_at;
  for (Index t = 0; t < model.topics(); ++t) {
    members_at[at(places, t)].push_back(t);
  }
  std::vector<Index> hidden = ids_in({model.topics(), model.topics() + model.hidden_topics()});
  hidden.insert(hidden.end(), members_at[-1].begin(), members_at[-1].end());
  members_at.erase(-1);

  ModelParts<Scalar> parts = with_hidden_shown(*shared_parts_of(model));
  const Matrix<double> weights = merging_weights(parts);
  std::vector<Index> kept;
  std::vector<Index> new_ids(places.size(), -1);
  for (const auto& [place, members] : members_at) {
    if (members.size() > 1) {
      merge_words(parts, members, weights);
    }
    for (const Index t : members) {
      at(new_ids, t) = std::ssize(kept);
      if (t != place) {
        absorb(parts, place, t);
      }
    }
    kept.push_back(place);
  }
  rename(parts.topics, edits.names, places);
  if (parts.inference.coding) {
    keep_old_names(model.topic_info(), places, parts.topics);
  }
  return {Model<Scalar>(showing(std::move(parts), std::move(kept), hidden)), std::move(new_ids)};
}

/// A dropped category's documents must go somewhere, so it is merged with "other".
inline Edits with_drops_as_other(Edits edits, const std::vector<TopicInfo>& categories) {
  if (edits.drops.empty()) {
    return edits;
  }
  places_after(edits, std::ssize(categories));
  std::vector<Index> merge = std::exchange(edits.drops, {});
  std::string name(other_category);
  if (const Index other = std::ranges::find(categories, true, takes_the_rest) - categories.begin();
      other < std::ssize(categories)) {
    require(std::ranges::count(merge, other) == 0, "the category 'other' takes what is dropped, so it cannot be");
    merge.push_back(other);
    name = at(categories, other).name;
  }
  edits.names.emplace(merge.back(), name);
  if (std::ranges::count(merge, merge.front()) < std::ssize(merge)) {
    edits.merges.push_back(std::move(merge));
  }
  return edits;
}

/// `children` under parents that were merged or dropped. The topics of a category stay with it.
template <Real Scalar>
Model<Scalar> placed_again(const Model<Scalar>& children, const Edited<Scalar>& parents) {
  if (!parents.model.inference().coding) {
    return place_under(children, parents.model);
  }
  Matrix<double> start = Matrix<double>::Zero(children.topics(), parents.model.topics());
  for (Index t = 0; t < children.topics(); ++t) {
    for (Index old = 0; old < children.psi().cols(); ++old) {
      start(t, at(parents.new_ids, old)) += children.psi()(t, old);
    }
  }
  return placed_under(children, parents.model, start, {});
}

}  // namespace detail

template <Real Scalar>
Edited<Scalar> edit(const Model<Scalar>& model, const Edits& edits) {
  const Index level = edits.level.value_or(model.levels() - 1);
  const Model<Scalar> own = model.level(level);
  Edited<Scalar> edited = detail::edit_own_level(
      own, own.inference().coding ? detail::with_drops_as_other(edits, own.topic_info()) : edits);
  for (Index next = level + 1; next < model.levels(); ++next) {
    detail::ModelParts<Scalar> parts = detail::parts_of(model.level(next));
    parts.lineage.parent = shared_parts_of(edited.model);
    edited.model = parts.lineage.psi.cols() == edited.model.topics() ? Model<Scalar>(std::move(parts))
                                                                     : detail::placed_again(model.level(next), edited);
  }
  return edited;
}

}  // namespace kedge
