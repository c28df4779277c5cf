#pragma once

#include <unicode/utypes.h>

#include <cerrno>
#include <new>

#include "kedge/core/error.hpp"

namespace kedge::detail {

/// Runs `calls(status, is_repeated)` until they have had all the memory that they asked for, or throws
/// `std::bad_alloc`. Returns ICU's status.
///
/// Many of ICU's calls have no status, and go on without memory: a string starts afresh, or a sentence of Chinese stays
/// one word. Only errno tells of that. But malloc also sets it when one source of memory fails and the next serves, so
/// it takes a second try to know.
template <class Calls>
UErrorCode call_icu(const Calls& calls) {
  constexpr int tries = 3;
  for (int tried = 0; tried < tries; ++tried) {
    UErrorCode status = U_ZERO_ERROR;
    errno = 0;
    calls(status, tried > 0);
    if (status != U_MEMORY_ALLOCATION_ERROR && errno != ENOMEM) {
      return status;
    }
  }
  throw std::bad_alloc();
}

inline void require_icu(UErrorCode status, const char* action) {
  require(U_SUCCESS(status) != 0, "ICU cannot ", action, ": ", u_errorName(status));
}

}  // namespace kedge::detail
