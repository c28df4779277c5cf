#pragma once

#include <cmath>
#include <string_view>
#include <vector>

#include "kedge/core/row_kernels.hpp"
#include "kedge/regularizers/prior.hpp"
#include "kedge/regularizers/topic_sizes.hpp"

namespace kedge {

/// Gives every label the same number of extra tokens, in the topics where its own are, so that rare labels get
/// predicted too. Put it inside `OnModality`. With the topics' tokens n_t held fixed,
///
///     R = tau * sum over w of b_w ln(sum over t of n_t phi_wt),   r_wt = tau b_w n_wt / sum over s of n_ws.
///
/// The term is BigARTM's: it has n_wt for n_t phi_wt.
struct LabelBalance {
  /// In tokens: what each label gains.
  double tau = detail::not_given;
  /// b, a non-negative factor on tau for each word. Empty means all ones.
  std::vector<double> word_weights{};

  static constexpr std::string_view name = "LabelBalance";

  template <Real Scalar>
  void add_phi_term(PhiBlock<Scalar>& block) const {
    for (Index i = 0; i < block.counts.rows(); ++i) {
      // Thetaless training can make counts negative.
      const auto counts = block.counts.row(i).max(Scalar{0});
      if (const Scalar tokens = counts.sum(); tokens > detail::least_probability<Scalar>) {
        const auto gain = static_cast<Scalar>(tau * detail::weight(word_weights, block.first_word + i));
        block.term.row(i) += gain * (counts / tokens);
      }
    }
  }

  template <Real Scalar>
  [[nodiscard]] double value(const Snapshot<Scalar>& model) const {
    check(model.shape());
    const detail::Row<double> sizes = detail::topic_sizes(model);
    double total = 0;
    for (Index w = 0; w < model.phi.rows(); ++w) {
      const double tokens = (sizes * model.phi.row(w).template cast<double>()).sum();
      total += tokens > 0 ? detail::weight(word_weights, w) * std::log(tokens) : 0;
    }
    return tau * total;
  }

  void check(const ModelShape& shape) const {
    detail::require_tau(name, tau);
    detail::check_weights(name, "word_weights", word_weights, shape.words);
  }
};

}  // namespace kedge
