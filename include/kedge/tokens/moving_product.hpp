#pragma once

#include <string_view>
#include <utility>

#include "kedge/inference/token_rows.hpp"

namespace kedge {

/// This token functor keeps the topics that a token shares with both its neighbours. With p_i the probabilities of the
/// topics at token i,
///
///     p'_i = p_(i-1) p_i p_(i+1).
struct MovingProduct {
  /// Error messages use this name.
  static constexpr std::string_view name = "MovingProduct";

  /// Multiplies each token's probabilities by those of its neighbours.
  template <Real Scalar>
  void adjust_tokens(TokenRows<Scalar>& rows) const {
    detail::Row<Scalar> previous = detail::Row<Scalar>::Ones(rows.topics.cols());
    for (Index i = 0; i < rows.topics.rows(); ++i) {
      const bool is_last = i + 1 == rows.topics.rows();
      for (Index t = 0; t < previous.size(); ++t) {
        const Scalar own = rows.topics(i, t);
        rows.topics(i, t) *= std::exchange(previous[t], own) * (is_last ? 1 : rows.topics(i + 1, t));
      }
    }
  }
};

}  // namespace kedge
