#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "kedge/regularizers/concepts.hpp"
#include "kedge/tokens/windows.hpp"

namespace kedge {

/// Smooths the topics along a text. With h half the window, rounded down,
///
///     p'_i = p_i + tau * the sum of p_j over j from i - h to i + h - 1.
struct MovingSum {
  /// Raising either gives the neighbours more say.
  double tau = detail::not_given;
  Index window = 10;
  /// A token with more than `threshold` of itself in these topics neither changes nor counts among the neighbours.
  std::vector<Index> background{};
  double threshold = 0.5;

  static constexpr std::string_view name = "MovingSum";

  template <Real Scalar>
  void adjust_tokens(TokenRows<Scalar>& rows) const {
    const auto takes_part = [&](Index i) { return detail::background_share(rows, background, i) <= threshold; };
    const Matrix<double> before = detail::running_sums(rows, [&](Index i) { return takes_part(i) ? 1.0 : 0.0; });
    const Index size = rows.topics.rows();
    for (Index i = 0; i < size; ++i) {
      const Index begin = i - std::min(window / 2, i);
      const Index end = i + std::min(window / 2, size - i);
      const double strength = takes_part(i) ? tau : 0;
      for (Index t = 0; t < rows.topics.cols(); ++t) {
        rows.topics(i, t) += static_cast<Scalar>(strength * (before(end, t) - before(begin, t)));
      }
    }
  }

  void check(const ModelShape& shape) const {
    detail::require_tau(name, tau);
    detail::require_at_least("MovingSum.window", window, 2);
    detail::require(threshold >= 0 && threshold <= 1, "MovingSum.threshold must be from 0 to 1, got ", threshold);
    detail::check_background(name, background, shape);
  }
};

}  // namespace kedge
