#pragma once

// What the token functors share.

#include <string_view>
#include <vector>

#include "kedge/inference/token_rows.hpp"

namespace kedge::detail {

inline void check_background(std::string_view owner, const std::vector<Index>& topics, const ModelShape& shape) {
  for (const Index topic : topics) {
    require(topic >= 0 && topic < shape.topics, owner, ".background must be from 0 to ", shape.topics - 1, ", got ",
            topic);
  }
}

template <Real Scalar>
double background_share(const TokenRows<Scalar>& rows, const std::vector<Index>& background, Index token) {
  double share = 0;
  for (const Index topic : background) {
    share += static_cast<double>(rows.topics(token, topic));
  }
  return share;
}

/// Row i is the weighted sum of the rows before token i, so the sum over any window is a difference of two.
template <Real Scalar, class WeightOf>
Matrix<double> running_sums(const TokenRows<Scalar>& rows, const WeightOf& weight_of) {
  Matrix<double> sums = Matrix<double>::Zero(rows.topics.rows() + 1, rows.topics.cols());
  for (Index i = 0; i < rows.topics.rows(); ++i) {
    const double weight = weight_of(i);
    for (Index t = 0; t < sums.cols(); ++t) {
      sums(i + 1, t) = sums(i, t) + weight * static_cast<double>(rows.topics(i, t));
    }
  }
  return sums;
}

template <Real Scalar>
void give_wholly(TokenRows<Scalar>& rows, Index token, Index topic) {
  rows.topics.row(token).setZero();
  rows.topics(token, topic) = 1;
}

}  // namespace kedge::detail
