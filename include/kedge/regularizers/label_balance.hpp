#pragma once

#include <cmath>
#include <string_view>
#include <vector>

#include "kedge/regularizers/prior.hpp"
#include "kedge/regularizers/topic_sizes.hpp"

namespace kedge {

/// This regularizer helps rare labels to get predicted. It gives every label the same number of extra tokens, in the
/// topics where the label's own tokens are. Put it inside `OnModality`. With the topics' tokens n_t held fixed,
///
///     R = tau * sum over w of b_w ln(sum over t of n_t phi_wt),
///     r_wt = tau b_w n_wt / sum over s of n_ws.
///
/// The term is BigARTM's, which has n_wt in place of n_t phi_wt.
struct LabelBalance {
  /// Each label gains this many tokens. Raising it makes rare and common labels more equal. It must be given.
  double tau = detail::not_given;
  /// The non-negative factors b on `tau`, one for each word. Raising a factor favours that label. Empty means
  /// all ones.
  std::vector<double> word_weights{};

  /// Error messages use this name.
  static constexpr std::string_view name = "LabelBalance";

  /// Adds the term r to the rows of a block of words.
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

  /// Returns the value of R for the given Phi and Theta.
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

  /// Throws if a field is out of range or does not suit a model of this shape.
  void check(const ModelShape& shape) const {
    detail::require_tau(name, tau);
    detail::check_weights(name, "word_weights", word_weights, shape.words);
  }
};

}  // namespace kedge
