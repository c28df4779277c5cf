#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "kedge/regularizers/concepts.hpp"
#include "kedge/tokens/windows.hpp"

namespace kedge {

/// This token functor smooths the topics along a text. With p_i the probabilities of the topics at token i, and h half
/// the window rounded down,
///
///     p'_i = p_i + tau * the sum of p_j over j from i - h to i + h - 1.
struct MovingSum {
  /// Raising this gives the neighbours more say in a token's topic. It must be given.
  double tau = detail::not_given;
  /// The window holds this many tokens. Raising it lets more distant neighbours have a say.
  Index window = 10;
  /// A token that belongs mostly to these topics neither changes nor counts among the neighbours.
  std::vector<Index> background{};
  /// A token is background if more than this share of it is in the `background` topics. Raising it lets more tokens
  /// take part.
  double threshold = 0.5;

  /// Error messages use this name.
  static constexpr std::string_view name = "MovingSum";

  /// Adds the neighbours' probabilities to those of each token.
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

  /// Throws if a field is out of range or does not suit a model of this shape.
  void check(const ModelShape& shape) const {
    detail::require_tau(name, tau);
    detail::require_at_least("MovingSum.window", window, 2);
    detail::require(threshold >= 0 && threshold <= 1, "MovingSum.threshold must be from 0 to 1, got ", threshold);
    detail::check_background(name, background, shape);
  }
};

}  // namespace kedge
