#pragma once

#include <memory>
#include <utility>

#include "kedge/regularizers/adaptor.hpp"

namespace kedge {

/// These options set the strength of a regularizer inside `Relative`.
struct RelativeOptions {
  /// The absolute sum of the term is this share of the tokens. Raising it makes the regularizer stronger. It must be
  /// given.
  double tau = detail::not_given;
  /// Raising this evens out the strength between topics. At 0 the share `tau` holds for Phi as a whole, and at 1 it
  /// holds for each topic by itself.
  double gamma = 0;
};

/// This adaptor sets the strength of a regularizer of Phi anew in each pass, so that one number suits any corpus. The
/// inner regularizer's own tau then does not matter. With rho the inner term, n_t the topics' tokens and n their sum,
/// as in BigARTM,
///
///     r_wt = tau rho_wt * (gamma n_t / sum over w of |rho_wt| + (1 - gamma) n / sum over w, t of |rho_wt|).
///
/// No fixed R has this term, so the adaptor has no `value` member.
template <class R>
class Relative : public detail::Adaptor<R> {
 public:
  /// Wraps `inner`. Throws if `inner` has a term for Theta, or if an option is out of range.
  Relative(R inner, RelativeOptions options) : detail::Adaptor<R>(std::move(inner)), options_(options) {
    static_assert(PhiRegularizer<R, float> || PhiRegularizer<R, double>,
                  "Relative needs a regularizer with add_phi_term(PhiBlock<Scalar>&) const");
    detail::require(!roles().theta, "Relative cannot adapt a regularizer of Theta");
    detail::require_tau("Relative", options.tau);
    detail::require(options.gamma >= 0 && options.gamma <= 1, "Relative.gamma must be from 0 to 1, got ",
                    options.gamma);
  }

  /// Measures the inner term over all the words, and returns the function that adds the rescaled term to each block.
  template <Real Scalar>
    requires PhiRegularizer<R, Scalar>
  [[nodiscard]] detail::PhiTerm<Scalar> prepare_phi_term(PhiBlock<Scalar>& whole) const {
    if constexpr (detail::holds_list<R>) {
      const auto each = std::make_shared<const Regularizers<Scalar>>(Regularizers<Scalar>().add(*this));
      return [each, add = each->prepare_phi_term(whole)](PhiBlock<Scalar>& block) { add(block); };
    } else {
      // Rescaling undoes any schedule inside.
      const double tau = options_.tau * detail::factor_in(roles().schedule, whole.pass);
      return detail::relative_term(detail::phi_term_of(this->inner(), whole), tau, options_.gamma, whole);
    }
  }

  /// @cond LIBRARY_ONLY
  template <class Other>
  [[nodiscard]] Relative<Other> around(Other other) const {
    return {std::move(other), options_};
  }
  /// @endcond

  /// Returns the inner regularizer's roles, with `Roles::relative` set unless the term is exact.
  [[nodiscard]] Roles roles() const {
    Roles roles = detail::Adaptor<R>::roles();
    roles.relative = !roles.exact_on_phi;
    return roles;
  }

 private:
  RelativeOptions options_;
};

}  // namespace kedge
