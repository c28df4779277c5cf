#pragma once

#include <string_view>

#include "kedge/regularizers/concepts.hpp"
#include "kedge/regularizers/graph.hpp"

namespace kedge {

/// This regularizer gives similar topics to linked documents, such as those that cite each other. With C the graph's
/// weights,
///
///     R = -(tau / 4) * sum of C_de (theta_td - theta_te)^2,
///     r_td = tau theta_td * sum over e of C_de (theta_te - theta_td).
///
/// It needs all of Theta, so it cannot serve online training, streaming, several MPI ranks or `Model::transform()`.
struct DocumentGraph {
  /// Raising this makes linked documents more alike. An edge of weight 1 moves at most tau / 4 of a document's tokens.
  /// It must be given.
  double tau = detail::not_given;
  /// The graph has a node for each document, and an edge for each link.
  Graph graph{};

  /// Error messages use this name.
  static constexpr std::string_view name = "DocumentGraph";

  /// Says that the term reads the mixtures of other documents.
  static Roles roles() { return {.theta = true, .links_documents = true}; }

  /// Adds the term r for one document.
  template <Real Scalar>
  void add_theta_term(ThetaRow<Scalar>& row) const {
    detail::add_attraction(graph, row.document, tau, row.theta, row.all_theta, row.term);
  }

  /// Returns the value of R for the given Phi and Theta.
  template <Real Scalar>
  [[nodiscard]] double value(const Snapshot<Scalar>& model) const {
    check(model.shape());
    return detail::attraction_value(graph, tau, model.theta);
  }

  /// Throws if a field is out of range, or if the trainer will not hold all of Theta.
  void check(const ModelShape& shape) const {
    detail::require_tau(name, tau);
    detail::require(shape.documents > 0,
                    "DocumentGraph needs all of Theta at once, which online training, streaming, several ranks and "
                    "transform do not have");
    detail::require(graph.nodes() == shape.documents, "DocumentGraph.graph must have a node for each of the ",
                    shape.documents, " documents, got ", graph.nodes());
  }
};

}  // namespace kedge
