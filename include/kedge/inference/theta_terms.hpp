#pragma once

#include <span>

#include "kedge/core/padded_matrix.hpp"
#include "kedge/inference/m_step.hpp"
#include "kedge/inference/terms.hpp"
#include "kedge/inference/theta_row.hpp"

namespace kedge::detail {

/// The gradient step's term for one entry, from the unbiased term y G, `mean` = sum of y G and `rate` = rate / sum of
/// n.
template <Real Scalar>
Scalar gradient_step(Scalar term, Scalar y, Scalar mean, Scalar rate) {
  return y > least_probability<Scalar> ? rate * (term / y - mean) : 0;
}

/// All that the M-step adds to a document's n_td. Whatever is null is absent.
template <Real Scalar>
struct ThetaTerms {
  /// One M-step of one document. `theta` is where the terms are taken, and `tokens` matter to the gradient step alone.
  struct Point {
    RowView<const Scalar> theta;
    RowView<const Scalar> counts;
    Scalar tokens;
    Index document;
    int step;
    /// What the document's covariates multiply its smoothing by, for each topic.
    std::span<const Scalar> prior_factors{};
  };

  const Terms<ThetaRow<Scalar>>* functors = nullptr;
  /// A constant for each topic.
  const Row<Scalar>* prior = nullptr;
  /// n_t as one row, which functors need.
  const PaddedMatrix<Scalar>* topic_counts = nullptr;
  const PaddedMatrix<Scalar>* all_theta = nullptr;
  MStep m_step = MStep::standard;
  double gradient_rate = 0;
  int pass = 0;

  [[nodiscard]] bool has_functors() const { return functors != nullptr && !functors->empty(); }

  /// Adds the priors' terms to `priors` and all others to `general`, which must hold zeros. They may be one row,
  /// unless the point has factors.
  void add(const Point& point, RowView<Scalar> general, RowView<Scalar> priors) const {
    if (has_functors()) {
      ThetaRow<Scalar> row = row_at(point, general);
      functors->add_others_to(row);
      if (m_step == MStep::gradient) {
        const Scalar mean = general.sum();
        const Scalar rate = point.tokens > 0 ? static_cast<Scalar>(gradient_rate) / point.tokens : 0;
        for (Index t = 0; t < general.size(); ++t) {
          general[t] = gradient_step(general[t], point.theta[t], mean, rate);
        }
      }
      ThetaRow<Scalar> prior_row = row_at(point, priors);
      functors->add_priors_to(prior_row);
    }
    if (prior != nullptr) {
      priors += *prior;
    }
    for (Index t = 0; t < std::ssize(point.prior_factors); ++t) {
      priors[t] *= priors[t] > 0 ? at(point.prior_factors, t) : 1;
    }
  }

 private:
  [[nodiscard]] ThetaRow<Scalar> row_at(const Point& point, const RowView<Scalar>& term) const {
    const auto all = all_theta != nullptr ? all_theta->view() : topic_counts->view({});
    return {term, point.theta, point.counts, all, topic_counts->row(0), point.document, pass, point.step};
  }
};

}  // namespace kedge::detail
