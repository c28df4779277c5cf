#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "kedge/tokens/windows.hpp"

namespace kedge {

/// This token functor is BigARTM's segmentation, which gives each token wholly to the present topic. Let L and R be the
/// mean probabilities in the windows before a token and from it on, and let l and r be their likeliest topics. The
/// present topic becomes r where
///
///     (L_l - R_l) / 2 + (R_r - L_r) / 2 > threshold.
struct Segmentation {
  /// Each of the two windows holds this many tokens. Raising it gives fewer segments.
  Index window = 10;
  /// The two windows must differ by more than this for the topic to change. Raising it gives fewer segments.
  double threshold = 0.5;
  /// The part of a token that is in these topics does not count in the windows' means.
  std::vector<Index> background{};

  /// Error messages use this name.
  static constexpr std::string_view name = "Segmentation";

  /// Replaces each token's probabilities by the one topic of its segment.
  template <Real Scalar>
  void adjust_tokens(TokenRows<Scalar>& rows) const {
    const Matrix<double> before =
        detail::running_sums(rows, [&](Index i) { return 1 - detail::background_share(rows, background, i); });
    const Index size = rows.topics.rows();
    detail::Row<double> left(rows.topics.cols());
    detail::Row<double> right(rows.topics.cols());
    const auto find_mean = [&](Index begin, Index end, detail::Row<double>& mean) {
      mean = before.row(end) - before.row(begin);
      mean /= std::max(mean.sum(), 1e-12);
      return std::ranges::max_element(mean) - mean.begin();
    };
    Index topic = 0;
    for (Index i = 0; i < size; ++i) {
      if (i == 0) {
        rows.topics.row(0).maxCoeff(&topic);
      } else {
        const Index l = find_mean(i - std::min(window, i), i, left);
        const Index r = find_mean(i, i + std::min(window, size - i), right);
        topic = (left[l] - right[l]) / 2 + (right[r] - left[r]) / 2 > threshold ? r : topic;
      }
      detail::give_wholly(rows, i, topic);
    }
  }

  /// Throws if a field is out of range or does not suit a model of this shape.
  void check(const ModelShape& shape) const {
    detail::require_at_least("Segmentation.window", window, 1);
    detail::require(threshold >= 0 && threshold <= 1, "Segmentation.threshold must be from 0 to 1, got ", threshold);
    detail::check_background(name, background, shape);
  }
};

}  // namespace kedge
