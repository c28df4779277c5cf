#pragma once

#include <string_view>
#include <utility>

#include "kedge/model/token_rows.hpp"

namespace kedge {

/// Keeps the topics that a token shares with both its neighbours: p'_i = p_(i-1) p_i p_(i+1).
struct MovingProduct {
  static constexpr std::string_view name = "MovingProduct";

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
