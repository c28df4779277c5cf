#pragma once

#include <Eigen/Core>

#ifdef KEDGE_COMPILED
namespace kedge::detail {

/// Eigen allocates and aligns matrices by the compiler's flags, such as -mavx2 and -fsanitize=address, so one made
/// under other flags cannot be read or freed. Every caller refers to a function of this type, whose name the linker
/// prints if the library has other flags.
template <int Alignment, int DefaultAlignment, bool UsesPlainMalloc>
struct GiveTargetKedgeCompiledTheSameMarchAndSanitizerFlagsAsThisProgram {};

using BuildFlags =
    GiveTargetKedgeCompiledTheSameMarchAndSanitizerFlagsAsThisProgram<EIGEN_MAX_ALIGN_BYTES, EIGEN_DEFAULT_ALIGN_BYTES,
                                                                      EIGEN_MALLOC_ALREADY_ALIGNED != 0>;

bool is_built_with(BuildFlags flags) noexcept;
inline const bool flags_match = is_built_with({});

}  // namespace kedge::detail
#endif
