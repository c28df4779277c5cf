#pragma once

#include <unicode/utypes.h>

#include <atomic>
#include <cerrno>
#include <cstddef>
#include <new>

#include "kedge/core/error.hpp"

namespace kedge::detail {

/// Once ICU has lacked memory, the tables that it keeps for the whole program may be incomplete.
inline std::atomic<bool> has_icu_lacked_memory = false;

/// Runs `calls(status)` for a text of `size` units, and returns the status. Throws `std::bad_alloc` if memory runs out.
///
/// Many of ICU's calls have no status. Without memory they crash, or go on: a string starts afresh, or a sentence of
/// Chinese stays one word. So the memory is tried first, and errno, which malloc sets, is read afterwards.
template <class Calls>
UErrorCode call_icu(std::size_t size, const Calls& calls) {
  // Twice, as malloc grows its heap only for the second. It can set errno while it does, and still succeed.
  for (int round = 0; round < 2; ++round) {
    void* volatile trial = ::operator new((std::size_t{1} << 20U) + 8 * size);
    ::operator delete(trial);
  }
  UErrorCode status = U_ZERO_ERROR;
  errno = 0;
  if (!has_icu_lacked_memory) {
    calls(status);
  }
  if (has_icu_lacked_memory || status == U_MEMORY_ALLOCATION_ERROR || errno == ENOMEM) {
    has_icu_lacked_memory = true;
    throw std::bad_alloc();
  }
  return status;
}

inline void require_icu(UErrorCode status, const char* action) {
  require(U_SUCCESS(status) != 0, "ICU cannot ", action, ": ", u_errorName(status));
}

}  // namespace kedge::detail
