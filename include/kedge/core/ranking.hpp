#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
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

/// The same for ids that differ. `marks` has a bit for each possible id, all 0. Where the ids are not too few, going
/// through those is faster.
template <class Id>
void sort_distinct(std::vector<Id>& ids, std::vector<std::uint64_t>& marks) {
  if (16 * ids.size() < marks.size()) {
    std::ranges::sort(ids);
    return;
  }
  for (const Index id : ids) {
    at(marks, id / 64) |= std::uint64_t{1} << to_size(id % 64);
  }
  auto next = ids.begin();
  for (Index i = 0; i < std::ssize(marks); ++i) {
    for (std::uint64_t bits = std::exchange(at(marks, i), 0); bits != 0; bits &= bits - 1) {
      *next++ = static_cast<Id>(64 * i + std::countr_zero(bits));
    }
  }
}

}  // namespace kedge::detail
