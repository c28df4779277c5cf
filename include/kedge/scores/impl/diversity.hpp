#pragma once

#include <algorithm>
#include <vector>

#include "kedge/model/top_words.hpp"

namespace kedge {

template <Real Scalar>
double diversity(const Model<Scalar>& model, Index top) {
  const Model<Scalar> main = model.only();
  detail::require_at_least("top", top, 1);
  std::vector<bool> is_top(detail::to_size(main.words()));
  for (const std::vector<Index>& words : detail::top_rows_by_column(main.phi(), top)) {
    for (const Index word : words) {
      detail::at(is_top, word) = true;
    }
  }
  const Index places = std::min(top, main.words()) * main.topics();
  return static_cast<double>(std::count(is_top.begin(), is_top.end(), true)) / static_cast<double>(places);
}

}  // namespace kedge
