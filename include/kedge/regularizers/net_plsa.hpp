#pragma once

#include <limits>
#include <string_view>

#include "kedge/regularizers/graph.hpp"
#include "kedge/regularizers/topic_sizes.hpp"

namespace kedge {

/// This regularizer gives similar topics to linked tokens, such as authors who write together. Put it inside
/// `OnModality`. With C the graph's weights, and the topics' tokens n_t held fixed,
///
///     q_ut = p(t | u) = n_t phi_ut / sum over s of n_s phi_us,
///     R = -(tau / 4) * sum of C_uv (q_ut - q_vt)^2,
///     g_ut = sum over v of C_uv (q_vt - q_ut),
///     r_ut = tau q_ut (g_ut - sum over s of q_us g_us).
///
/// A node's terms sum to zero, so the node keeps its tokens. BigARTM differs: it asks for the denominators of q as
/// vertex weights, and its term lacks the factor phi_ut.
struct NetPlsa {
  /// Raising this makes linked tokens more alike. An edge of weight 1 moves at most tau / 2 of a node's tokens. It must
  /// be given.
  double tau = detail::not_given;
  /// The graph has a node for each word of every modality. Most nodes have no edges.
  Graph graph{};

  /// Error messages use this name.
  static constexpr std::string_view name = "NetPlsa";

  /// Adds the term r to the rows of a block of words.
  template <Real Scalar>
  void add_phi_term(PhiBlock<Scalar>& block) const {
    detail::Row<Scalar> own(block.phi.cols());
    detail::Row<Scalar> neighbour(block.phi.cols());
    detail::Row<Scalar> pull(block.phi.cols());
    for (Index i = 0; i < block.phi.rows(); ++i) {
      if (!find_mixture(block.topic_counts, block.phi.row(i), own)) {
        continue;
      }
      pull.setZero();
      graph.for_each_edge(block.first_word + i, [&](Index other, double weight) {
        if (find_mixture(block.topic_counts, block.all_phi.row(other), neighbour)) {
          pull += static_cast<Scalar>(tau * weight) * (neighbour - own);
        }
      });
      block.term.row(i) += own * (pull - (own * pull).sum());
    }
  }

  /// Returns the value of R for the given Phi and Theta.
  template <Real Scalar>
  [[nodiscard]] double value(const Snapshot<Scalar>& model) const {
    check(model.shape());
    const detail::Row<double> sizes = detail::topic_sizes(model);
    const auto find = [&](Index node, detail::Row<double>& mixture) {
      return find_mixture(sizes, model.phi.row(node).template cast<double>(), mixture);
    };
    detail::Row<double> own;
    detail::Row<double> neighbour;
    double total = 0;
    for (Index node = 0; node < graph.nodes(); ++node) {
      if (find(node, own)) {
        graph.for_each_edge(node, [&](Index other, double weight) {
          total += find(other, neighbour) ? weight * (own - neighbour).square().sum() : 0;
        });
      }
    }
    return -tau / 4 * total;
  }

  /// Throws if a field is out of range or does not suit a model of this shape.
  void check(const ModelShape& shape) const {
    detail::require_tau(name, tau);
    detail::require(graph.nodes() == shape.words, "NetPlsa.graph must have a node for each of the ", shape.words,
                    " words of all modalities, got ", graph.nodes());
  }

 private:
  /// False for a node that no topic holds, whose edges then count for nothing.
  template <class Sizes, class Phi, Real Scalar>
  static bool find_mixture(const Sizes& sizes, const Phi& phi, detail::Row<Scalar>& mixture) {
    mixture = sizes * phi;
    const Scalar tokens = mixture.sum();
    if (tokens < std::numeric_limits<Scalar>::min()) {
      return false;
    }
    mixture *= 1 / tokens;
    return true;
  }
};

}  // namespace kedge
