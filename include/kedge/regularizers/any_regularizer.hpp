#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "kedge/inference/terms.hpp"
#include "kedge/regularizers/concepts.hpp"

namespace kedge::detail {

/// One regularizer with its type erased. It has every member, and its `roles` tell which do anything.
template <Real Scalar>
class AnyRegularizer {
 public:
  template <class R>
  explicit AnyRegularizer(const std::shared_ptr<const R>& r)
      : name(name_of(*r, "")),
        roles_(detail::roles_of(*r, PhiRegularizer<R, Scalar>, ThetaRegularizer<R, Scalar>)),
        check_([r](const ModelShape& shape) { check_functor(*r, shape); }) {
    require_callable_members<R, Scalar>();
    if constexpr (PhiRegularizer<R, Scalar>) {
      prepare_phi_term_ = [r](PhiBlock<Scalar>& whole) { return phi_term_of(*r, whole); };
    }
    if constexpr (ThetaRegularizer<R, Scalar>) {
      add_theta_term_ = [r](ThetaRow<Scalar>& row) { r->add_theta_term(row); };
    }
    if constexpr (HasValue<R, Scalar>) {
      value_ = [r](const Snapshot<Scalar>& model) { return static_cast<double>(r->value(model)); };
    }
  }

  [[nodiscard]] PhiTerm<Scalar> prepare_phi_term(PhiBlock<Scalar>& whole) const { return prepare_phi_term_(whole); }
  void add_theta_term(ThetaRow<Scalar>& row) const { add_theta_term_(row); }
  [[nodiscard]] double value(const Snapshot<Scalar>& model) const { return value_ ? value_(model) : 0; }
  void check(const ModelShape& shape) const { check_(shape); }
  [[nodiscard]] Roles roles() const { return roles_; }

  [[nodiscard]] const std::function<void(ThetaRow<Scalar>&)>& theta_term() const { return add_theta_term_; }

  std::string name;

 private:
  Roles roles_;
  std::function<void(const ModelShape&)> check_;
  std::function<PhiTerm<Scalar>(PhiBlock<Scalar>&)> prepare_phi_term_;
  std::function<void(ThetaRow<Scalar>&)> add_theta_term_;
  std::function<double(const Snapshot<Scalar>&)> value_;
};

}  // namespace kedge::detail
