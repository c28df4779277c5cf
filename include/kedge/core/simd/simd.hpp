#pragma once

// A kernel is written once, as a struct with `template <class Simd> KEDGE_INLINE static void run(...)`, and
// `dispatch` compiles it for each instruction set by inlining it into a function with that target. Vectors cross
// function boundaries by reference only, because passing them by value depends on the target.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "kedge/core/execution.hpp"
#include "kedge/core/types.hpp"

#ifdef __GNUC__
#define KEDGE_INLINE [[gnu::always_inline]] inline
#define KEDGE_UNROLL _Pragma("GCC unroll 16")
#else
#define KEDGE_INLINE inline
#define KEDGE_UNROLL
#endif

namespace kedge::detail {

template <class Scalar, std::size_t Lanes>
struct VectorOf {
#ifdef __GNUC__
  // NOLINTNEXTLINE(modernize-use-using): the attribute needs a typedef when its type is dependent
  typedef Scalar Type __attribute__((vector_size(Lanes * sizeof(Scalar))));
#endif
};

template <class Scalar>
struct VectorOf<Scalar, 1> {
  using Type = Scalar;
};

#ifdef KEDGE_DETAIL_X86
// GCC takes a comparison apart, lane by lane, unless the function that it is written in has the target.
template <class Bits>
[[gnu::target("avx2,fma")]] inline void clear_avx2(const Bits& key, const Bits& a, const Bits& b, Bits& out) {
  out &= ~((key == a) | (key == b));
}

// It also compares and blends for many a minimum or maximum, which is slower.
template <class Vector>
[[gnu::target("avx2,fma")]] inline void lower_avx2(Vector& vector, const Vector& ceiling) {
  if constexpr (sizeof(vector[0]) == sizeof(float)) {
    vector = __builtin_ia32_minps256(ceiling, vector);
  } else {
    vector = __builtin_ia32_minpd256(ceiling, vector);
  }
}

template <class Vector>
[[gnu::target("avx2,fma")]] inline void raise_avx2(Vector& vector, const Vector& floor) {
  if constexpr (sizeof(vector[0]) == sizeof(float)) {
    vector = __builtin_ia32_maxps256(floor, vector);
  } else {
    vector = __builtin_ia32_maxpd256(floor, vector);
  }
}

template <class Vector>
[[gnu::target("avx512f,fma")]] inline void raise_avx512(Vector& vector, const Vector& floor) {
  vector = vector < floor ? floor : vector;
}
#endif

/// Vectors of `Lanes` scalars. One lane is plain C++, for compilers without vector types.
template <Real Scalar, std::size_t Lanes>
struct Simd {
  /// As many lanes of another type.
  template <class T>
  using Of = typename VectorOf<T, Lanes>::Type;
  using Vector = Of<Scalar>;
  /// Integers of the scalars' size.
  using Bit = std::conditional_t<sizeof(Scalar) == 4, std::int32_t, std::int64_t>;
  using Bits = Of<Bit>;
  static constexpr Index lanes = Lanes;

  /// The vector at an aligned address. Vector types may alias their elements.
  KEDGE_INLINE static Vector& at(Scalar* address) { return *reinterpret_cast<Vector*>(address); }
  KEDGE_INLINE static const Vector& at(const Scalar* address) { return *reinterpret_cast<const Vector*>(address); }

  /// Reads or writes numbers of type `T` at an aligned address, and converts them.
  template <class T, class Out>
  KEDGE_INLINE static void load(const T* address, Out& out) {
    convert(*reinterpret_cast<const Of<T>*>(address), out);
  }
  template <class In, class T>
  KEDGE_INLINE static void store(const In& in, T* address) {
    convert(in, *reinterpret_cast<Of<T>*>(address));
  }

  template <class In, class Out>
  KEDGE_INLINE static void convert(const In& in, Out& out) {
    if constexpr (Lanes == 1) {
      out = static_cast<Out>(in);
    } else {
#ifdef __GNUC__
      out = __builtin_convertvector(in, Out);
#endif
    }
  }

  /// Copies the bits, and converts nothing.
  template <class In, class Out>
  KEDGE_INLINE static void recast(const In& in, Out& out) {
    static_assert(sizeof(In) == sizeof(Out));
    std::memcpy(&out, &in, sizeof(out));
  }

  /// out = numbers[ids], lane by lane.
  template <class Id>
  KEDGE_INLINE static void gather(const Scalar* numbers, const Id* ids, Vector& out) {
    gather_lanes(numbers, ids, out, std::make_index_sequence<Lanes>{});
  }

  KEDGE_INLINE static Scalar sum(const Vector& vector) {
    if constexpr (Lanes == 1) {
      return vector;
    } else if constexpr (Lanes == 2) {
      return vector[0] + vector[1];
    } else if constexpr (Lanes == 4 && std::same_as<Scalar, float>) {
      return Simd::sum_four(vector);
    } else {
      typename Simd<Scalar, Lanes / 2>::Vector half{};
      add_halves(vector, half, std::make_index_sequence<Lanes / 2>{});
      return Simd<Scalar, Lanes / 2>::sum(half);
    }
  }

  /// Lane i of `out` is the sum of vector i at `address`, for a fraction of the shuffles of `sum`. Those become zeros.
  KEDGE_INLINE static void drain_sums(Scalar* address, Vector& out) {
    if constexpr (Lanes == 1) {
      out = std::exchange(*address, 0);
    } else {
      fold<Lanes>(address, out);
    }
  }

  /// vector = max(vector, floor), lane by lane.
  KEDGE_INLINE static void raise(Vector& vector, const Vector& floor) {
#ifdef KEDGE_DETAIL_X86
    if constexpr (sizeof(Vector) == 64) {
      raise_avx512(vector, floor);
    } else if constexpr (sizeof(Vector) == 32) {
      raise_avx2(vector, floor);
    } else
#endif
    {
      vector = vector < floor ? floor : vector;
    }
  }

  /// vector = min(vector, ceiling). This and the next are for narrow kernels.
  KEDGE_INLINE static void lower(Vector& vector, const Vector& ceiling) {
#ifdef KEDGE_DETAIL_X86
    if constexpr (sizeof(Vector) == 32) {
      lower_avx2(vector, ceiling);
    } else
#endif
    {
      vector = ceiling < vector ? ceiling : vector;
    }
  }

  /// vector = 0, in the lanes where the key is a or b.
  KEDGE_INLINE static void clear_where_either(const Bits& key, const Bits& a, const Bits& b, Vector& vector) {
    Bits out;
    recast(vector, out);
#ifdef KEDGE_DETAIL_X86
    if constexpr (sizeof(Vector) == 32) {
      clear_avx2(key, a, b, out);
    } else
#endif
    {
      out = ((key == a) | (key == b)) != 0 ? Bits{} : out;
    }
    recast(out, vector);
  }

  KEDGE_INLINE static Scalar largest(const Vector& vector) {
    if constexpr (Lanes == 1) {
      return vector;
    } else if constexpr (Lanes == 2) {
      return vector[0] < vector[1] ? vector[1] : vector[0];
    } else {
      return largest_of_halves(vector, std::make_index_sequence<Lanes / 2>{});
    }
  }

  /// Swaps the rows and columns of a square, by interleaving its upper half with its lower again and again.
  KEDGE_INLINE static void transpose([[maybe_unused]] std::array<Vector, Lanes>& square) {
    if constexpr (Lanes > 1) {
      KEDGE_UNROLL
      for (std::size_t done = 1; done < Lanes; done *= 2) {
        const std::array<Vector, Lanes> old = square;
        KEDGE_UNROLL
        for (std::size_t i = 0; i < Lanes / 2; ++i) {
          interleave<Lanes, 1, 0>(old[i], old[i + Lanes / 2], square[2 * i], std::make_index_sequence<Lanes>{});
          interleave<Lanes, 1, Lanes / 2>(old[i], old[i + Lanes / 2], square[2 * i + 1],
                                          std::make_index_sequence<Lanes>{});
        }
      }
    }
  }

  KEDGE_INLINE static void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
  }

 private:
  template <class Id, std::size_t... Lane>
  KEDGE_INLINE static void gather_lanes(const Scalar* numbers, const Id* ids, Vector& out,
                                        std::index_sequence<Lane...> /*all*/) {
    out = Vector{numbers[ids[Lane]]...};
  }

#ifdef __GNUC__
  /// out = the given lanes of `vector`.
  template <std::size_t... Lane, class Out>
  KEDGE_INLINE static void pick(const Vector& vector, Out& out) {
#if __has_builtin(__builtin_shufflevector)
    out = __builtin_shufflevector(vector, vector, Lane...);
#else  // g++ 11
    out = Out{vector[Lane]...};
#endif
  }

  /// Within each `Group` lanes, `out` gets `Run` lanes of a and then of b, and so on, from lane `First` of the group.
  template <std::size_t Group, std::size_t Run, std::size_t First, std::size_t... Lane>
  KEDGE_INLINE static void interleave(const Vector& a, const Vector& b, Vector& out,
                                      std::index_sequence<Lane...> /*all*/) {
    constexpr auto source = [](std::size_t lane) {
      return lane / Group * Group + First + lane % Group / (2 * Run) * Run + lane % Run + lane / Run % 2 * Lanes;
    };
#if __has_builtin(__builtin_shufflevector)
    out = __builtin_shufflevector(a, b, source(Lane)...);
#else
    out = Vector{(source(Lane) < Lanes ? a : b)[source(Lane) % Lanes]...};
#endif
  }

  /// Drains `Count` vectors into one, whose lane i has a part of the sum of vector i % `Count`.
  template <std::size_t Count>
  KEDGE_INLINE static void fold(Scalar* address, Vector& out) {
    if constexpr (Count == 1) {
      out = at(address);
      at(address) = Vector{};
    } else {
      // Shuffles are fastest within 16 bytes.
      constexpr std::size_t group = std::max(Count, 16 / sizeof(Scalar));
      Vector first{};
      Vector second{};
      Vector high{};
      fold<Count / 2>(address, first);
      fold<Count / 2>(address + Count / 2 * Lanes, second);
      interleave<group, Count / 2, 0>(first, second, out, std::make_index_sequence<Lanes>{});
      interleave<group, Count / 2, group / 2>(first, second, high, std::make_index_sequence<Lanes>{});
      out += high;
    }
  }

  // With whole-vector shuffles, since halving again makes GCC choose the slow horizontal add.
  KEDGE_INLINE static Scalar sum_four(const Vector& vector) {
    Vector swapped{};
    pick<2, 3, 0, 1>(vector, swapped);
    const Vector pairs = vector + swapped;
    pick<1, 0, 3, 2>(pairs, swapped);
    return (pairs + swapped)[0];
  }

  template <class Half, std::size_t... Lane>
  KEDGE_INLINE static void add_halves(const Vector& vector, Half& out, std::index_sequence<Lane...> /*half*/) {
    Half high{};
    pick<Lane...>(vector, out);
    pick<(Lane + Lanes / 2)...>(vector, high);
    out += high;
  }

  template <std::size_t... Lane>
  KEDGE_INLINE static Scalar largest_of_halves(const Vector& vector, std::index_sequence<Lane...> /*half*/) {
    using Half = Simd<Scalar, Lanes / 2>;
    typename Half::Vector low{};
    typename Half::Vector high{};
    pick<Lane...>(vector, low);
    pick<(Lane + Lanes / 2)...>(vector, high);
    Half::raise(low, high);
    return Half::largest(low);
  }
#endif
};

template <Real Scalar>
constexpr std::size_t vector_bytes([[maybe_unused]] Kernels kernels) {
#ifdef __GNUC__
  if (kernels == Kernels::avx512) {
    return 64;
  }
  return kernels == Kernels::avx2 ? 32 : 16;
#else
  return sizeof(Scalar);
#endif
}

template <Real Scalar, Kernels Set>
using SimdOf = Simd<Scalar, vector_bytes<Scalar>(Set) / sizeof(Scalar)>;

template <class Kernel, Real Scalar, class... Arguments>
[[gnu::noinline]] void run_portable(Arguments... arguments) {
  Kernel::template run<SimdOf<Scalar, Kernels::portable>>(arguments...);
}

#ifdef KEDGE_DETAIL_X86
template <class Kernel, Real Scalar, class... Arguments>
[[gnu::target("avx2,fma")]] void run_avx2(Arguments... arguments) {
  Kernel::template run<SimdOf<Scalar, Kernels::avx2>>(arguments...);
}

template <class Kernel, Real Scalar, class... Arguments>
[[gnu::target("avx512f,fma")]] void run_avx512(Arguments... arguments) {
  Kernel::template run<SimdOf<Scalar, Kernels::avx512>>(arguments...);
}
#endif

/// Runs `Kernel` with vectors of at most 32 bytes.
template <class Kernel, Real Scalar, class... Arguments>
void dispatch_narrow([[maybe_unused]] Kernels kernels, Arguments... arguments) {
#ifdef KEDGE_DETAIL_X86
  if (kernels == Kernels::avx2 || kernels == Kernels::avx512) {
    run_avx2<Kernel, Scalar>(arguments...);
    return;
  }
#endif
  run_portable<Kernel, Scalar>(arguments...);
}

/// Runs `Kernel` with the given set, which `resolve` has checked.
template <class Kernel, Real Scalar, class... Arguments>
void dispatch(Kernels kernels, Arguments... arguments) {
#ifdef KEDGE_DETAIL_X86
  if (kernels == Kernels::avx512) {
    run_avx512<Kernel, Scalar>(arguments...);
    return;
  }
#endif
  dispatch_narrow<Kernel, Scalar>(kernels, arguments...);
}

}  // namespace kedge::detail
