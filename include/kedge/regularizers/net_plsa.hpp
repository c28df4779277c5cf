#pragma once

#include <limits>
#include <string_view>

#include "kedge/regularizers/graph.hpp"
#include "kedge/regularizers/topic_sizes.hpp"

namespace kedge {

/// Gives linked tokens, such as authors who write together, like topics (NetPLSA). Put it inside `OnModality`. With
/// q_ut = p(t | u) = n_t phi_ut / sum over s of n_s phi_us, and the topics' tokens n_t held fixed,
///
///     R = -(tau / 4) * sum of C_uv (q_ut - q_vt)^2,
///     r_ut = tau q_ut (g_ut - sum over s of q_us g_us),   g_ut = sum over v of C_uv (q_vt - q_ut).
///
/// A node's terms sum to zero, so it keeps its tokens. BigARTM asks for the denominators of q as vertex weights, and
/// its term lacks the factor phi_ut.
struct NetPlsa {
  /// In tokens: an edge of weight 1 moves at most tau / 2 of a node's.
  double tau = detail::not_given;
  /// A node for each word of every modality. Most have no edges.
  Graph graph{};

  static constexpr std::string_view name = "NetPlsa";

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
