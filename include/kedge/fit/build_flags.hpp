#pragma once

#include <Eigen/Core>

namespace kedge::detail {

/// Eigen allocates and aligns matrices by the compiler's flags, such as -mavx2 and -fsanitize=address, so one made
/// under other flags cannot be read or freed. Functions in kedge::compiled take this type, whose name the linker then
/// prints.
template <int Alignment, int DefaultAlignment, bool UsesPlainMalloc>
struct GiveTargetKedgeCompiledTheSameMarchAndSanitizerFlagsAsThisProgram {};

using BuildFlags =
    GiveTargetKedgeCompiledTheSameMarchAndSanitizerFlagsAsThisProgram<EIGEN_MAX_ALIGN_BYTES, EIGEN_DEFAULT_ALIGN_BYTES,
                                                                      EIGEN_MALLOC_ALREADY_ALIGNED != 0>;

}  // namespace kedge::detail
