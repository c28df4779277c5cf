#pragma once

#include <string_view>

#include "kedge/regularizers/concepts.hpp"
#include "kedge/regularizers/graph.hpp"

namespace kedge {

/// This regularizer draws related words into the same topics. `word_graph()` finds such words in a corpus. With C the
/// graph's weights,
///
///     R = -(tau / 4) * sum of C_uw (phi_wt - phi_ut)^2,
///     r_wt = tau phi_wt * sum over u of C_uw (phi_ut - phi_wt).
struct Coherence {
  /// Raising this draws related words together more strongly, and too large a value collapses the topics. It must be
  /// given.
  double tau = detail::not_given;
  /// The graph has a node for each word, and its edges join related words.
  Graph graph{};

  /// Error messages use this name.
  static constexpr std::string_view name = "Coherence";

  /// Adds the term r to the rows of a block of words.
  template <Real Scalar>
  void add_phi_term(PhiBlock<Scalar>& block) const {
    for (Index i = 0; i < block.phi.rows(); ++i) {
      detail::add_attraction(graph, block.first_word + i, tau, block.phi.row(i), block.all_phi, block.term.row(i));
    }
  }

  /// Returns the value of R for the given Phi and Theta.
  template <Real Scalar>
  [[nodiscard]] double value(const Snapshot<Scalar>& model) const {
    check(model.shape());
    return detail::attraction_value(graph, tau, model.phi);
  }

  /// Throws if a field is out of range or does not suit a model of this shape.
  void check(const ModelShape& shape) const {
    detail::require_tau(name, tau);
    detail::require(graph.nodes() == shape.words, "Coherence.graph must have a node for each of the ", shape.words,
                    " words, got ", graph.nodes());
  }
};

}  // namespace kedge
