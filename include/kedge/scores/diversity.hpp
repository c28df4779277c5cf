#pragma once

#include <algorithm>
#include <vector>

#include "kedge/model/model.hpp"

namespace kedge {

/// Measures whether the topics differ, and higher is better. It is the number of distinct words among all topics' `top`
/// words, as a share of the places in those lists.
///
/// The score is 1 if no topics share a word, and 1 / topics if they are all alike. A topic of too few words leaves its
/// other places empty. Costs O(words * topics).
///
/// @include scores.cpp
template <Real Scalar>
double diversity(const Model<Scalar>& whole, Index top = 25) {
  const Model<Scalar> model = whole.only();
  detail::require_at_least("top", top, 1);
  std::vector<bool> is_top(detail::to_size(model.words()));
  for (Index t = 0; t < model.topics(); ++t) {
    for (const Index word : detail::top_rows(model.phi(), t, top)) {
      detail::at(is_top, word) = true;
    }
  }
  const Index places = std::min(top, model.words()) * model.topics();
  return static_cast<double>(std::count(is_top.begin(), is_top.end(), true)) / static_cast<double>(places);
}

}  // namespace kedge
