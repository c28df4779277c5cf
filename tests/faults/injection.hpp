#pragma once

// Makes the n-th allocation, read or write of this program fail, by standing in for glibc's functions.

#include <cstdint>

namespace kedge::test {

enum class Call : std::uint8_t {
  allocation,
  read,
  /// Also fsync and rename.
  write
};

struct Fault {
  Call call = Call::allocation;
  /// Counted from 1. At 0 none fails.
  long number = 0;
  /// All the later ones fail too.
  bool is_lasting = false;
};

/// From now on. `calls` counts those of the fault's kind.
void inject(const Fault& fault, long* calls);

}  // namespace kedge::test
