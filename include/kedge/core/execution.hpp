#pragma once

#include <cstdint>
#include <string_view>

#include "kedge/core/error.hpp"

// Kernels are chosen at run time where the compiler can build one function for another instruction set.
#if defined(__GNUC__) && defined(__x86_64__)
#define KEDGE_DETAIL_X86
#endif

namespace kedge {

/// This chooses the processor instructions that the inner loops use. Different sets round differently, and so may one
/// set on machines with other cache sizes.
enum class Kernels : std::uint8_t {
  /// The fastest set that the processor supports is used.
  best,
  /// Only the instructions of the build's own target are used.
  portable,
  /// The AVX2 and FMA instructions of x86-64 are used.
  avx2,
  /// The AVX-512 instructions of x86-64 are used.
  avx512
};

/// These options say what a computation may use of the machine.
struct Execution {
  /// Raising this spreads the work over more threads, and 0 takes OpenMP's default. Results are the same, bit for bit,
  /// at any count.
  int threads = 0;
  /// The inner loops use this set of instructions. `is_supported()` tells which sets can run.
  Kernels kernels = Kernels::best;
  /// A call throws before it allocates matrices of more GiB than this. Raising it allows larger models.
  double max_memory_gib = 16;
  /// The threads of a call run this before each small piece of their work, so it must be quick and safe to run on
  /// several at once. If it throws, the call ends with that exception.
  void (*poll)() = nullptr;
};

/// Returns whether this build can run `kernels` on this processor.
inline bool is_supported(Kernels kernels) {
#ifdef KEDGE_DETAIL_X86
  __builtin_cpu_init();
  if (kernels == Kernels::avx512) {
    return static_cast<bool>(__builtin_cpu_supports("avx512f"));
  }
  if (kernels == Kernels::avx2) {
    return static_cast<bool>(__builtin_cpu_supports("avx2")) && static_cast<bool>(__builtin_cpu_supports("fma"));
  }
#endif
  return kernels == Kernels::best || kernels == Kernels::portable;
}

/// Returns the name of a set of kernels, such as "avx2".
constexpr std::string_view to_string(Kernels kernels) {
  switch (kernels) {
    case Kernels::portable:
      return "portable";
    case Kernels::avx2:
      return "avx2";
    case Kernels::avx512:
      return "avx512";
    default:
      return "best";
  }
}

namespace detail {

inline constexpr int max_threads = 1024;

/// Checks `execution` and replaces `Kernels::best` with the set it stands for.
[[gnu::noinline]] inline Execution resolve(Execution execution) {
  require(execution.threads >= 0 && execution.threads <= max_threads, "threads must be from 0 to ", max_threads,
          ", got ", execution.threads);
  require(execution.max_memory_gib > 0, "max_memory_gib must be above 0, got ", execution.max_memory_gib);
  require(is_supported(execution.kernels), "the ", to_string(execution.kernels), " kernels cannot run on this machine");
  for (const Kernels kernels : {Kernels::avx512, Kernels::avx2, Kernels::portable}) {
    if (execution.kernels == Kernels::best && is_supported(kernels)) {
      execution.kernels = kernels;
    }
  }
  return execution;
}

template <class... Parts>
void require_memory(const Execution& execution, double bytes, const Parts&... what) {
  const double gib = bytes / (1U << 30U);
  require(gib <= execution.max_memory_gib, what..., " would need ", gib, " GiB, above the memory limit of ",
          execution.max_memory_gib, " GiB");
}

}  // namespace detail
}  // namespace kedge
