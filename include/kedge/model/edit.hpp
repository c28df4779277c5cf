#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kedge/model/model.hpp"

namespace kedge {

/// The changes that `edit()` makes. Every topic goes by the number that it has before the edit.
struct Edits {
  /// These topics get new names. A name for any topic of a merge names the merged topic. An empty name removes the old
  /// one.
  std::map<Index, std::string> names{};
  /// Each list becomes one topic, and so do lists that share a topic.
  std::vector<std::vector<Index>> merges{};
  /// These topics leave every result. They are hidden, and go on taking their own tokens. A dropped category joins
  /// "other".
  std::vector<Index> drops{};
  /// In a hierarchy, the topics of this level are edited. Level 0 is the top, and the default is the finest level.
  std::optional<Index> level{};
};

/// `edit()` returns the new model, and where the old topics went.
template <Real Scalar = float>
struct Edited {
  /// This model has the edits applied.
  Model<Scalar> model;
  /// Old topic t now has the number `new_ids[t]`, which is -1 if the topic was dropped.
  std::vector<Index> new_ids{};
};

/// Names, merges and drops topics without a refit. A merged topic takes the lowest of its places, and the topics keep
/// their order. The result can be saved and updated as any model can. Costs O(words * topics).
/// Throws if the edits contradict the model or each other.
///
/// @include edit.cpp
template <Real Scalar>
Edited<Scalar> edit(const Model<Scalar>& model, const Edits& edits);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/model/impl/edit.hpp"
#endif
