#pragma once

#include <cmath>
#include <numeric>
#include <string_view>

#include "kedge/regularizers/topic_sizes.hpp"

namespace kedge {

/// This regularizer starves small topics until no document uses them, so that a fit with too many topics keeps those
/// that it needs. With n tokens and K topics,
///
///     n_t = sum over d of n_d theta_td,
///     R = -tau (n / K) * sum over t of ln n_t,
///     r_td = -tau n_td * n / (K n_t).
///
/// The term is BigARTM's. It has n_td in place of n_d theta_td, and plain EM makes the two equal as it converges.
struct TopicSelection {
  /// Raising this drops more topics. A topic that is smaller than this share of the average size goes at once. Larger
  /// topics shrink, and may follow. It must be given.
  double tau = detail::not_given;

  /// Error messages use this name.
  static constexpr std::string_view name = "TopicSelection";
  /// The regularizer replaces the default smoothing of Theta, which would bring dropped topics back. It also keeps
  /// `Model::transform()` from using those topics.
  static constexpr bool is_prior = true;

  /// Returns the roles of a prior on Theta that selects topics.
  static Roles roles() {
    return {.theta = true,
            .exact_on_theta = true,
            .replaces = {{.side = Side::theta}},
            .is_saved = true,
            .selects_topics = true};
  }

  /// Adds the term r for one document.
  template <Real Scalar>
  void add_theta_term(ThetaRow<Scalar>& row) const {
    const Scalar tokens = row.topic_counts.sum() + row.hidden_tokens;
    const Scalar level = static_cast<Scalar>(tau) * (tokens / static_cast<Scalar>(row.topic_counts.size()));
    for (Index t = 0; tau > 0 && t < row.term.size(); ++t) {
      const Scalar size = row.topic_counts[t];
      // The penalty has no bound as a topic vanishes. All the tokens outweigh any count.
      row.term[t] -= size > detail::least_probability<Scalar> * tokens ? row.counts[t] * (level / size) : tokens;
    }
  }

  /// Returns the value of R for the given Phi and Theta.
  template <Real Scalar>
  [[nodiscard]] double value(const Snapshot<Scalar>& model) const {
    const detail::Row<double> sizes = detail::topic_sizes(model);
    const double tokens = std::accumulate(model.lengths.begin(), model.lengths.end(), 0.0);
    const double log_sum = sizes.unaryExpr([](double size) { return size > 0 ? std::log(size) : 0.0; }).sum();
    return -tau * tokens / static_cast<double>(sizes.size()) * log_sum;
  }

  /// Throws if `tau` is missing or out of range.
  void check(const ModelShape& /*shape*/) const {
    detail::require_tau(name, tau);
    detail::require_fraction("TopicSelection.tau", tau);
  }
};

}  // namespace kedge
