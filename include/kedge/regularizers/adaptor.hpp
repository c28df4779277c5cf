#pragma once

#include <string>
#include <utility>

#include "kedge/regularizers/adapted_terms.hpp"
#include "kedge/regularizers/regularizers.hpp"

namespace kedge::detail {

/// Passes on the name, roles and checks of the regularizer inside. A derived class has `around(other)`, which gives the
/// same adaptor around another regularizer.
template <class R>
class Adaptor {
 public:
  using Adapted = R;

  explicit Adaptor(R inner) : name(name_of(inner, "")), inner_(std::move(inner)) {}

  [[nodiscard]] Roles roles() const { return kedge::roles_of(inner_); }

  void check(const ModelShape& shape) const { check_functor(inner_, shape); }

  std::string name;

 protected:
  [[nodiscard]] const R& inner() const { return inner_; }

  /// The inner regularizer's terms, as the functions of adapted_terms.hpp take them.
  [[nodiscard]] auto inner_on_phi() const {
    return [this](auto& whole) { return phi_term_of(inner_, whole); };
  }
  [[nodiscard]] auto inner_on_theta() const {
    return [this](auto& row) { inner_.add_theta_term(row); };
  }

 private:
  template <std::derived_from<Adaptor> Derived, class Visit>
  friend void for_each_member(const Derived& adaptor, const Visit& visit) {
    for_each_member(adaptor.inner_, [&](auto member) { visit(adaptor.around(std::move(member))); });
  }

  R inner_;
};

template <template <class> class Derived, class R>
  requires std::same_as<decltype(std::declval<const Derived<R>&>().around(std::declval<R>())), Derived<R>>
inline constexpr bool holds_list<Derived<R>> = holds_list<R>;

}  // namespace kedge::detail
