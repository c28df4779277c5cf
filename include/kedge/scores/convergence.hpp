#pragma once

#include <algorithm>
#include <cmath>

#include "kedge/core/simd/row_kernels.hpp"
#include "kedge/model/report.hpp"

namespace kedge::detail {

/// Adds what one matrix's M-step did to the convergence conditions. `counts` took it from `before` to `after`.
/// A row without counts is left out if `rows_are_documents`, since an empty document is not fitted.
template <Real Scalar>
void diagnose_step(const PaddedMatrix<Scalar>& counts, const PaddedMatrix<Scalar>& before,
                   const PaddedMatrix<Scalar>& after, bool rows_are_documents, Diagnostics& diagnostics) {
  for (Index i = 0; i < counts.rows(); ++i) {
    if (rows_are_documents && (counts.row(i) == 0).all()) {
      continue;
    }
    for (Index t = 0; t < counts.cols(); ++t) {
      const auto count = static_cast<double>(counts.row(i)[t]);
      const auto old = static_cast<double>(before.row(i)[t]);
      const auto now = static_cast<double>(after.row(i)[t]);
      if (now > 0) {
        diagnostics.least_entry = std::min(diagnostics.least_entry, now);
        diagnostics.revived_entries += count == 0 ? 1 : 0;
      }
      if (count > 0 && old > 0) {
        // An entry that merely underflowed had a count too small to matter.
        const bool underflowed = now == 0 && count < static_cast<double>(least_probability<Scalar>);
        diagnostics.bound_gain += underflowed ? 0 : count * std::log(now / old);
      }
    }
  }
}

}  // namespace kedge::detail
