#pragma once

#include "kedge/regularizers/concepts.hpp"

namespace kedge::detail {

/// n_t = the sum over d of n_d theta_td.
template <Real Scalar>
Row<double> topic_sizes(const Snapshot<Scalar>& model) {
  Row<double> sizes = Row<double>::Zero(model.theta.cols());
  for (Index d = 0; d < model.theta.rows(); ++d) {
    sizes += at(model.lengths, d) * model.theta.row(d).template cast<double>();
  }
  return sizes;
}

}  // namespace kedge::detail
