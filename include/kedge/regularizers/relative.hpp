#pragma once

#include <memory>
#include <utility>

#include "kedge/core/row_kernels.hpp"
#include "kedge/regularizers/adaptor.hpp"

namespace kedge {

struct RelativeOptions {
  /// The size of the term as a share of the counts.
  double tau = detail::not_given;
  /// At 0 that holds for Phi as a whole, and at 1 for each topic by itself.
  double gamma = 0;
};

/// Sets the strength of a regularizer of Phi anew in each pass, so that one number suits any corpus. Its own tau then
/// does not matter. With rho its term, n_t the topics' tokens and n their sum, as in BigARTM,
///
///     r_wt = tau rho_wt * (gamma n_t / sum over w of |rho_wt| + (1 - gamma) n / sum over w, t of |rho_wt|).
///
/// No fixed R has this term, so it gives no value.
template <class R>
class Relative : public detail::Adaptor<R> {
 public:
  Relative(R inner, RelativeOptions options) : detail::Adaptor<R>(std::move(inner)), options_(options) {
    static_assert(PhiRegularizer<R, float> || PhiRegularizer<R, double>,
                  "Relative needs a regularizer with add_phi_term(PhiBlock<Scalar>&) const");
    detail::require(!roles().theta, "Relative cannot adapt a regularizer of Theta");
    detail::require_tau("Relative", options.tau);
    detail::require(options.gamma >= 0 && options.gamma <= 1, "Relative.gamma must be from 0 to 1, got ",
                    options.gamma);
  }

  template <Real Scalar>
    requires PhiRegularizer<R, Scalar>
  [[nodiscard]] detail::PhiTerm<Scalar> prepare_phi_term(PhiBlock<Scalar>& whole) const {
    if constexpr (detail::holds_list<R>) {
      const auto each = std::make_shared<const Regularizers<Scalar>>(Regularizers<Scalar>().add(*this));
      return [each, add = each->prepare_phi_term(whole)](PhiBlock<Scalar>& block) { add(block); };
    } else {
      return rescaled_term(whole);
    }
  }

  /// For the library's own lists.
  template <class Other>
  [[nodiscard]] Relative<Other> around(Other other) const {
    return {std::move(other), options_};
  }

  [[nodiscard]] Roles roles() const {
    Roles roles = detail::Adaptor<R>::roles();
    roles.relative = !roles.exact_on_phi;
    return roles;
  }

 private:
  template <Real Scalar>
  [[nodiscard]] detail::PhiTerm<Scalar> rescaled_term(PhiBlock<Scalar>& whole) const {
    detail::PhiTerm<Scalar> term = detail::phi_term_of(this->inner(), whole);
    whole.term.setZero();
    term(whole);
    detail::Row<double> sizes = detail::Row<double>::Zero(whole.term.cols());
    for (Index w = 0; w < whole.term.rows(); ++w) {
      // A word without tokens, as those outside `OnModality` are, has nothing to lose or to be measured against.
      if (whole.counts.row(w).abs().sum() > 0) {
        sizes += whole.term.row(w).abs().template cast<double>();
      }
    }

    const detail::Row<double> tokens = whole.topic_counts.template cast<double>();
    const auto ratio = [](double counts, double size) {
      return size > static_cast<double>(detail::least_probability<Scalar>) * counts ? counts / size : 0;
    };
    const detail::Row<double> factors =
        options_.gamma * tokens.binaryExpr(sizes, ratio) +
        (1 - options_.gamma) * ratio(tokens.sum() + static_cast<double>(whole.hidden_tokens), sizes.sum());
    // Rescaling has undone any schedule inside.
    const double tau = options_.tau * detail::factor_in(roles().schedule, whole.pass);
    return detail::scaled_by_topic<Scalar>(std::move(term), (tau * factors).template cast<Scalar>());
  }

  RelativeOptions options_;
};

}  // namespace kedge
