#pragma once

// Ranges of indices, and how work is cut into them.

#ifdef _OPENMP
#include <omp.h>
#endif

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "kedge/core/types.hpp"

namespace kedge::detail {

/// The indices from `begin` up to `end`.
struct Range {
  Index begin = 0;
  Index end = 0;

  [[nodiscard]] Index size() const { return end - begin; }
};

template <class T>
std::span<T> slice(std::span<T> items, Range range) {
  return items.subspan(to_size(range.begin), to_size(range.size()));
}

[[gnu::noinline]] inline std::vector<Index> ids_in(Range range) {
  std::vector<Index> ids(to_size(range.size()));
  std::iota(ids.begin(), ids.end(), range.begin);
  return ids;
}

/// Work is cut by its size and never by the thread count, which keeps every sum in one fixed order.
using Ranges = std::vector<Range>;

[[gnu::noinline]] inline Ranges split_evenly(Index count, Index grain) {
  Ranges ranges;
  for (Index begin = 0; begin < count; begin += grain) {
    ranges.push_back({begin, std::min(begin + grain, count)});
  }
  return ranges;
}

/// Cuts `whole` into ranges of about `grain` work each. `work_before(i)` is the work of all the items before i.
template <class WorkBefore>
Ranges split_by_work(Range whole, Index grain, const WorkBefore& work_before) {
  Ranges ranges;
  Index begin = whole.begin;
  for (Index end = begin + 1; end <= whole.end; ++end) {
    if (end == whole.end || work_before(end) - work_before(begin) >= grain) {
      ranges.push_back({begin, end});
      begin = end;
    }
  }
  return ranges;
}

}  // namespace kedge::detail
