#pragma once

#include <malloc.h>

#include <fstream>
#include <string>

namespace kedge::bench {

/// Makes the present memory of the process its peak. Linux only, as is `peak_megabytes`.
inline void reset_peak_memory() {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << 5;
}

/// Of the whole process, since it began or since the last reset.
inline double peak_megabytes() {
  std::ifstream status("/proc/self/status");
  for (std::string field; status >> field && field != "VmHWM:";) {
  }
  double kibibytes = 0;
  status >> kibibytes;
  return kibibytes * 1024 / 1e6;
}

}  // namespace kedge::bench
