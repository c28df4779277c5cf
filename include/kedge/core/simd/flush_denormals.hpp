#pragma once

#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace kedge::detail {

/// Makes this thread treat denormal numbers as zero for its lifetime, then restores the caller's mode.
/// EM shrinks unused entries geometrically, and many processors handle denormals a hundred times more slowly.
class FlushDenormals {
 public:
  FlushDenormals() { set_mode(saved_ | flush_bits); }
  ~FlushDenormals() { set_mode(saved_); }
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;

 private:
#if defined(__SSE2__) || defined(_M_X64)
  using Mode = unsigned;
  static constexpr Mode flush_bits = 0x8040;  // MXCSR: flush to zero, denormals are zero
  static Mode mode() { return _mm_getcsr(); }
  static void set_mode(Mode mode) { _mm_setcsr(mode); }
#elif defined(__aarch64__) && defined(__GNUC__)
  using Mode = std::uint64_t;
  static constexpr Mode flush_bits = Mode{1} << 24U;  // FPCR.FZ
  static Mode mode() {
    Mode mode = 0;
    asm volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
  }
  static void set_mode(Mode mode) { asm volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#else
  using Mode = unsigned;
  static constexpr Mode flush_bits = 0;
  static Mode mode() { return 0; }
  static void set_mode(Mode /*mode*/) {}
#endif

  Mode saved_ = mode();
};

}  // namespace kedge::detail
