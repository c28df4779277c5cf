#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "kedge/core/types.hpp"

namespace kedge::test {

/// The mutual information of each document's main topic and its label, over the mean of their entropies.
inline double nmi(const Matrix<>& theta, const std::vector<Index>& labels) {
  using Shares = std::map<std::pair<Index, Index>, double>;
  Shares of_topics;
  Shares of_labels;
  Shares of_both;
  for (Index d = 0; d < theta.rows(); ++d) {
    const float* row = &theta(d, 0);
    const Index topic = std::max_element(row, row + theta.cols()) - row;
    const double share = 1 / static_cast<double>(theta.rows());
    of_topics[{topic, 0}] += share;
    of_labels[{0, detail::at(labels, d)}] += share;
    of_both[{topic, detail::at(labels, d)}] += share;
  }
  const auto entropy = [](const Shares& shares) {
    double sum = 0;
    for (const auto& [cell, share] : shares) {
      sum -= share * std::log(share);
    }
    return sum;
  };
  return 2 - 2 * entropy(of_both) / (entropy(of_topics) + entropy(of_labels));
}

}  // namespace kedge::test
