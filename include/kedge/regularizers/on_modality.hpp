#pragma once

#include <string>
#include <utility>

#include "kedge/regularizers/adaptor.hpp"

namespace kedge {

/// This adaptor limits a regularizer of Phi to one modality.
///
///     kedge::OnModality(kedge::SparsePhi{.tau = 0.5}, "labels")
///
/// The regularizer sees the other words' Phi and counts as zeros, and word ids stay as they are. Put `Relative` inside
/// this adaptor, so that it measures against this modality's tokens.
template <class R>
class OnModality : public detail::Adaptor<R> {
 public:
  /// Wraps `inner`. Throws if `inner` has a term for Theta, or if the name of the modality is empty.
  OnModality(R inner, std::string modality) : detail::Adaptor<R>(std::move(inner)), modality_(std::move(modality)) {
    static_assert(PhiRegularizer<R, float> || PhiRegularizer<R, double>,
                  "OnModality needs a regularizer with add_phi_term(PhiBlock<Scalar>&) const");
    detail::require(!roles().theta, "OnModality cannot adapt a regularizer of Theta, which all modalities share");
    detail::require(!modality_.empty(), "OnModality needs the name of a modality");
  }

  /// Returns the function that adds the inner regularizer's term to the modality's words in each block.
  template <Real Scalar>
    requires PhiRegularizer<R, Scalar>
  [[nodiscard]] detail::PhiTerm<Scalar> prepare_phi_term(PhiBlock<Scalar>& whole) const {
    return detail::term_on_modality<Scalar>(this->inner_on_phi(), modality_, whole);
  }

  /// Returns the inner regularizer's value, with the words of other modalities taken as zeros.
  template <Real Scalar>
    requires detail::HasValue<R, Scalar>
  [[nodiscard]] double value(const Snapshot<Scalar>& model) const {
    const auto phi = detail::only_modality<Scalar>(model.phi, model.vocabulary, modality_);
    return this->inner().value(Snapshot<Scalar>{phi.view(), model.theta, model.lengths, model.pass, model.vocabulary});
  }

  /// @cond LIBRARY_ONLY
  template <class Other>
  [[nodiscard]] OnModality<Other> around(Other other) const {
    return {std::move(other), modality_};
  }
  /// @endcond

  /// Returns the inner regularizer's roles, limited to the modality.
  [[nodiscard]] Roles roles() const {
    Roles roles = detail::Adaptor<R>::roles();
    std::erase_if(roles.replaces, [&](const auto& scope) { return scope.modality.value_or(modality_) != modality_; });
    for (Scope& scope : roles.replaces) {
      scope.modality = modality_;
    }
    return roles;
  }

  /// Throws if the model lacks the modality, or if the inner regularizer cannot serve the model.
  void check(const ModelShape& shape) const {
    static_cast<void>(shape.vocabulary.modality_index(modality_));
    detail::Adaptor<R>::check(shape);
  }

 private:
  std::string modality_;
};

}  // namespace kedge
