#pragma once

#include <algorithm>
#include <vector>

#include "kedge/core/types.hpp"

namespace kedge::detail {

/// The `count` ids with the largest `score(id)`, largest first. Ties go to the lower id.
template <class Score>
std::vector<Index> top_ids(std::vector<Index> ids, Index count, const Score& score) {
  const auto last = ids.begin() + std::min(count, std::ssize(ids));
  std::partial_sort(ids.begin(), last, ids.end(),
                    [&](Index a, Index b) { return score(a) != score(b) ? score(a) > score(b) : a < b; });
  return {ids.begin(), last};
}

/// Leaves each value once, in increasing order.
template <class T>
void sort_distinct(std::vector<T>& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());  // NOLINT(*-use-ranges): for clang 14
}

}  // namespace kedge::detail
