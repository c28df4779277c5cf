#pragma once

#ifdef _OPENMP
#include <omp.h>
#endif

#include <algorithm>
#include <atomic>
#include <exception>
#include <memory>
#include <type_traits>
#include <vector>

#include "kedge/core/execution.hpp"
#include "kedge/core/function_ref.hpp"
#include "kedge/core/range.hpp"
#include "kedge/core/simd/flush_denormals.hpp"

namespace kedge::detail {

inline int default_threads() {
#ifdef _OPENMP
  return omp_get_max_threads();
#else
  return 1;
#endif
}

inline int threads_of(const Execution& execution) {
  return execution.threads > 0 ? execution.threads : default_threads();
}

/// Runs `task(0)` to `task(tasks - 1)` with denormals flushed. All parallel work goes through here.
/// If tasks throw, the exception of the lowest one is rethrown, as a serial loop would do.
[[gnu::noinline]] inline void parallel_for(const Execution& execution, Index tasks, FunctionRef<void(Index)> task) {
  std::atomic<Index> next = 0;
  Index failed_task = tasks;
  std::exception_ptr failure;
#ifdef _OPENMP
  const auto threads = static_cast<int>(std::max<Index>(1, std::min<Index>(threads_of(execution), tasks)));
#pragma omp parallel num_threads(threads)
#endif
  {
#ifdef _OPENMP
    // Eigen's own threads would change its rounding. The setting ends with the region.
    omp_set_num_threads(1);
#endif
    const FlushDenormals flush;
    for (Index index = next++; index < tasks; index = next++) {
      try {
        if (execution.poll != nullptr) {
          execution.poll();
        }
        task(index);
      } catch (...) {
        next = tasks;
#ifdef _OPENMP
#pragma omp critical(kedge_parallel_for)
#endif
        if (index < failed_task) {
          failed_task = index;
          failure = std::current_exception();
        }
      }
    }
  }
  if (failure) {
    std::rethrow_exception(failure);
  }
}

/// Runs Eigen's dense algebra so that its bits do not depend on the thread count.
inline void run_serially(FunctionRef<void()> work) {
  parallel_for({}, 1, [&](Index) { work(); });
}

[[gnu::noinline]] inline void parallel_for(const Execution& execution, const Ranges& ranges,
                                           FunctionRef<void(Range)> body) {
  parallel_for(execution, std::ssize(ranges), [&](Index task) { body(at(ranges, task)); });
}

/// `total + body(ranges[0]) + body(ranges[1]) + ...`, added in that order.
template <class Total>
Total parallel_sum(const Execution& execution, const Ranges& ranges, Total total,
                   std::type_identity_t<FunctionRef<Total(Range)>> body) {
  std::vector<Total> parts(ranges.size());
  parallel_for(execution, std::ssize(ranges), [&](Index task) { at(parts, task) = body(at(ranges, task)); });
  for (const Total& part : parts) {
    total += part;
  }
  return total;
}

}  // namespace kedge::detail
