#pragma once

#include <string_view>

#include "kedge/regularizers/concepts.hpp"
#include "kedge/regularizers/graph.hpp"

namespace kedge {

/// Gives linked documents, such as those that cite each other, like topics. It needs all of Theta, so it cannot
/// serve online training, streaming, several ranks or `transform`.
///
///     R = -(tau / 4) * sum of C_de (theta_td - theta_te)^2,   r_td = tau theta_td * sum over e of C_de (theta_te -
///     theta_td).
struct DocumentGraph {
  /// In tokens: an edge of weight 1 moves at most tau / 4 of a document's.
  double tau = detail::not_given;
  /// A node for each document.
  Graph graph{};

  static constexpr std::string_view name = "DocumentGraph";

  template <Real Scalar>
  void add_theta_term(ThetaRow<Scalar>& row) const {
    detail::add_attraction(graph, row.document, tau, row.theta, row.all_theta, row.term);
  }

  template <Real Scalar>
  [[nodiscard]] double value(const Snapshot<Scalar>& model) const {
    check(model.shape());
    return detail::attraction_value(graph, tau, model.theta);
  }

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
