#pragma once

#include <string_view>

#include "kedge/regularizers/concepts.hpp"
#include "kedge/regularizers/graph.hpp"

namespace kedge {

/// Draws related words into the same topics. `word_graph` finds such words in a corpus.
///
///     R = -(tau / 4) * sum of C_uw (phi_wt - phi_ut)^2,   r_wt = tau phi_wt * sum over u of C_uw (phi_ut - phi_wt).
struct Coherence {
  double tau = detail::not_given;
  /// A node for each word.
  Graph graph{};

  static constexpr std::string_view name = "Coherence";

  template <Real Scalar>
  void add_phi_term(PhiBlock<Scalar>& block) const {
    for (Index i = 0; i < block.phi.rows(); ++i) {
      detail::add_attraction(graph, block.first_word + i, tau, block.phi.row(i), block.all_phi, block.term.row(i));
    }
  }

  template <Real Scalar>
  [[nodiscard]] double value(const Snapshot<Scalar>& model) const {
    check(model.shape());
    return detail::attraction_value(graph, tau, model.phi);
  }

  void check(const ModelShape& shape) const {
    detail::require_tau(name, tau);
    detail::require(graph.nodes() == shape.words, "Coherence.graph must have a node for each of the ", shape.words,
                    " words, got ", graph.nodes());
  }
};

}  // namespace kedge
