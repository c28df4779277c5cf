#pragma once

#include <vector>

#include "kedge/model/model.hpp"

namespace kedge {

/// How far one topic has moved between two models.
struct TopicDrift {
  /// This share of the topic's probability is on other words now, from 0 to 1. It is half the l1 distance.
  double distance = 0;
  /// The topic's five top words have this share of their probability in the other model too. It is measured for the old
  /// top words and for the new, and the lesser is taken.
  double top_overlap = 1;
  /// Whether the topic's old name may mislead. Then `top_overlap` is under a half, or the top word has become
  /// three times as likely.
  bool changed_subject = false;
};

/// Compares each topic of `before` with the topic of the same number in `after`, which may have more. Words of the main
/// modality are matched by spelling, and one that a model lacks has probability 0 there. Between two fits to raw text,
/// a phrase counts as its words, the forms of a stem count as one, and the stop words of either are left out. Costs
/// O(words * topics).
///
/// @include living_model.cpp
template <Real Before, Real After>
std::vector<TopicDrift> topic_drift(const Model<Before>& before, const Model<After>& after);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/scores/impl/drift.hpp"
#endif
