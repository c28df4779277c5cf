#pragma once

#include <algorithm>
#include <cmath>

namespace kedge {

KEDGE_FUNC double Graph::weight(Index from, Index to) const {
  const Document<double> edges = edges_.document(from);
  const auto found = std::ranges::lower_bound(edges.words, to);
  return found != edges.words.end() && *found == to ? detail::at(edges.counts, found - edges.words.begin()) : 0;
}

KEDGE_FUNC void Graph::check_symmetry() const {
  for (Index node = 0; node < nodes(); ++node) {
    for_each_edge(node, [&](Index other, double there) {
      const double back = weight(other, node);
      detail::require(std::abs(there - back) <= 1e-5 * there, "a graph's matrix must be symmetric, but (", node, ", ",
                      other, ") is ", there, " and (", other, ", ", node, ") is ", back);
    });
  }
}

KEDGE_FUNC Eigen::SparseMatrix<double, Eigen::RowMajor, Index> Graph::to_sparse() const { return edges_.to_sparse(); }

}  // namespace kedge
