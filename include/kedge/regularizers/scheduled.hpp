#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "kedge/regularizers/adaptor.hpp"

namespace kedge {

/// Returns a schedule for `Scheduled` that is 0 before pass `first`, and rises in equal steps to 1 in pass `last`.
inline std::vector<double> ramp(int first, int last) {
  detail::require(first >= 1 && last >= first, "a ramp needs 1 <= first <= last, got ", first, " and ", last);
  std::vector<double> factors;
  factors.reserve(detail::to_size(last));
  for (int pass = 1; pass <= last; ++pass) {
    factors.push_back(std::max(0.0, (pass - first + 1.0) / (last - first + 1.0)));
  }
  return factors;
}

/// This adaptor changes a regularizer's strength from pass to pass.
///
///     kedge::Scheduled(kedge::SparsePhi{.tau = 0.5}, kedge::ramp(10, 20))
///
/// The strength is multiplied by `factors[pass - 1]`, and by the last factor from then on. Training does not count as
/// settled before the schedule ends.
template <class R>
class Scheduled : public detail::Adaptor<R> {
 public:
  /// Wraps `inner`. Throws if there are no factors, or if one is negative.
  Scheduled(R inner, std::vector<double> factors) : detail::Adaptor<R>(std::move(inner)), factors_(std::move(factors)) {
    detail::require(!factors_.empty(), "a schedule needs at least one factor");
    for (const double factor : factors_) {
      detail::require_non_negative("a schedule's factor", factor);
    }
  }

  /// Returns the function that adds the inner term, times this pass's factor, to each block of words.
  template <Real Scalar>
    requires PhiRegularizer<R, Scalar>
  [[nodiscard]] detail::PhiTerm<Scalar> prepare_phi_term(PhiBlock<Scalar>& whole) const {
    const auto now = static_cast<Scalar>(factor(whole.pass));
    if (now == 0) {
      return [](PhiBlock<Scalar>&) {};
    }
    return detail::scaled_by_topic<Scalar>(detail::phi_term_of(this->inner(), whole),
                                           detail::Row<Scalar>::Constant(whole.phi.cols(), now));
  }

  /// Adds the inner term, times this pass's factor, for one document.
  template <Real Scalar>
    requires ThetaRegularizer<R, Scalar>
  void add_theta_term(ThetaRow<Scalar>& row) const {
    if (const auto now = static_cast<Scalar>(factor(row.pass)); now != 0) {
      detail::add_scaled_term<Scalar>(this->inner_on_theta(), now, row);
    }
  }

  /// Returns the inner regularizer's value times the factor of the snapshot's pass.
  template <Real Scalar>
    requires detail::HasValue<R, Scalar>
  [[nodiscard]] double value(const Snapshot<Scalar>& model) const {
    return factor(model.pass) * this->inner().value(model);
  }

  /// @cond LIBRARY_ONLY
  template <class Other>
  [[nodiscard]] Scheduled<Other> around(Other other) const {
    return {std::move(other), factors_};
  }
  /// @endcond

  /// Returns the inner regularizer's roles, with this schedule applied.
  [[nodiscard]] Roles roles() const {
    Roles roles = detail::Adaptor<R>::roles();
    roles.steady_from = std::max(roles.steady_from, static_cast<int>(factors_.size()));
    roles.schedule.resize(std::max(roles.schedule.size(), factors_.size()), double{roles.schedule.back()});
    for (Index pass = 1; double& inner_factor : roles.schedule) {
      inner_factor *= factor(pass++);
    }
    return roles;
  }

 private:
  [[nodiscard]] double factor(Index pass) const { return detail::factor_in(factors_, pass); }

  std::vector<double> factors_;
};

}  // namespace kedge
