#pragma once

#include <sys/resource.h>

namespace kedge::bench {

/// Of the whole process so far, so it speaks of one task only if that runs alone or first.
inline double peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

}  // namespace kedge::bench
