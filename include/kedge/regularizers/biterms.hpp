#pragma once

#include <cmath>
#include <limits>
#include <string_view>

#include "kedge/regularizers/graph.hpp"
#include "kedge/regularizers/topic_sizes.hpp"

namespace kedge {

/// This regularizer asks the topics to explain pairs of words as well, each pair by one topic, as the biterm topic
/// model does. `biterm_graph()` counts the pairs of a corpus. With C the graph's weights, and the topics' tokens n_t
/// held fixed,
///
///     R = (tau / 2) * sum of C_wu ln(sum over t of n_t phi_wt phi_ut),
///     r_wt = tau * sum over u of C_wu n_t phi_wt phi_ut / sum over s of n_s phi_ws phi_us.
///
/// A pass costs O(edges * topics).
struct Biterms {
  /// A pair of weight 1 gives this many tokens to each of its words. Raising it makes the pairs count for more against
  /// the documents. It must be given.
  double tau = detail::not_given;
  /// The graph has a node for each word, and an edge for each pair.
  Graph graph{};

  /// Error messages use this name.
  static constexpr std::string_view name = "Biterms";

  /// Adds the term r to the rows of a block of words.
  template <Real Scalar>
  void add_phi_term(PhiBlock<Scalar>& block) const {
    detail::Row<Scalar> own(block.phi.cols());
    for (Index i = 0; i < block.phi.rows(); ++i) {
      own = block.topic_counts * block.phi.row(i);
      graph.for_each_edge(block.first_word + i, [&](Index other, double weight) {
        const auto joint = own * block.all_phi.row(other);
        if (const Scalar total = joint.sum(); total >= std::numeric_limits<Scalar>::min()) {
          // In this order nothing overflows, however rare the pair.
          block.term.row(i) += joint * (1 / total) * static_cast<Scalar>(tau * weight);
        }
      });
    }
  }

  /// Returns the value of R for the given Phi and Theta. Pairs that no topic holds are left out.
  template <Real Scalar>
  [[nodiscard]] double value(const Snapshot<Scalar>& model) const {
    check(model.shape());
    const detail::Row<double> sizes = detail::topic_sizes(model);
    double total = 0;
    for (Index w = 0; w < model.phi.rows(); ++w) {
      const detail::Row<double> own = sizes * model.phi.row(w).template cast<double>();
      graph.for_each_edge(w, [&](Index other, double weight) {
        const double joint = (own * model.phi.row(other).template cast<double>()).sum();
        total += joint > 0 ? weight * std::log(joint) : 0;
      });
    }
    return tau / 2 * total;
  }

  /// Throws if a field is out of range or does not suit a model of this shape.
  void check(const ModelShape& shape) const {
    detail::require_tau(name, tau);
    detail::require(graph.nodes() == shape.words, "Biterms.graph must have a node for each of the ", shape.words,
                    " words, got ", graph.nodes());
  }
};

}  // namespace kedge
