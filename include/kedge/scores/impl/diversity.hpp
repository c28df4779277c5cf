#pragma once

#include <algorithm>
#include <vector>

#include "kedge/model/top_words.hpp"

namespace kedge {

template <Real Scalar>
double diversity(const Model<Scalar>& whole, Index top) {
  const Model<Scalar> model = whole.only();
  detail::require_at_least("top", top, 1);
  std::vector<bool> is_top(detail::to_size(model.words()));
  for (const std::vector<Index>& words : detail::top_rows_by_column(model.phi(), top)) {
    for (const Index word : words) {
      detail::at(is_top, word) = true;
    }
  }
  const Index places = std::min(top, model.words()) * model.topics();
  return static_cast<double>(std::count(is_top.begin(), is_top.end(), true)) / static_cast<double>(places);
}

}  // namespace kedge
