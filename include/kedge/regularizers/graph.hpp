#pragma once

#include "kedge/corpus/counts.hpp"

namespace kedge {

/// An undirected graph over words or documents, with non-negative weights C. Copies share their storage.
class Graph {
 public:
  /// Makes a graph with no nodes.
  Graph() = default;

  /// Copies a symmetric Eigen matrix of weights, sparse or dense.
  template <detail::EigenMatrix Source>
  explicit Graph(const Source& weights) {
    detail::require(weights.rows() == weights.cols(), "a graph's matrix must be square, got ", weights.rows(), " x ",
                    weights.cols());
    try {
      edges_ = detail::CountsBuilder<double>::copy_of(weights.derived());
    } catch (const Error& error) {
      detail::fail("a graph's weights follow the rules for counts, but ", error.what());
    }
    check_symmetry();
  }

  /// Returns the number of words or documents in the graph, with or without edges.
  [[nodiscard]] Index nodes() const { return edges_.documents(); }
  /// Returns a copy of the weights as an Eigen matrix.
  [[nodiscard]] Eigen::SparseMatrix<double, Eigen::RowMajor, Index> to_sparse() const;

  /// Calls `visit(other, weight)` for each edge of `node`.
  template <class Visit>
  void for_each_edge(Index node, const Visit& visit) const {
    const Document<double> edges = edges_.document(node);
    for (std::size_t i = 0; i < edges.words.size(); ++i) {
      visit(Index{edges.words[i]}, edges.counts[i]);
    }
  }

 private:
  [[nodiscard]] double weight(Index from, Index to) const;

  void check_symmetry() const;

  Counts<double> edges_;
};

namespace detail {

/// term += tau * own * the sum over the node's neighbours u of C_u (rows_u - own)
template <class Term, class Own, class Rows>
void add_attraction(const Graph& graph, Index node, double tau, const Own& own, const Rows& rows, Term term) {
  graph.for_each_edge(node, [&](Index other, double weight) {
    term += static_cast<typename Term::Scalar>(tau * weight) * own * (rows.row(other) - own);
  });
}

/// -(tau / 4) * the sum over ordered pairs u, v of C_uv |rows_u - rows_v|^2
template <class Rows>
double attraction_value(const Graph& graph, double tau, const Rows& rows) {
  double total = 0;
  for (Index node = 0; node < graph.nodes(); ++node) {
    graph.for_each_edge(node, [&](Index other, double weight) {
      total += weight * (rows.row(node) - rows.row(other)).template cast<double>().square().sum();
    });
  }
  return -tau / 4 * total;
}

}  // namespace detail
}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/regularizers/impl/graph.hpp"
#endif
