#pragma once

#include <utility>
#include <vector>

#include "kedge/regularizers/adaptor.hpp"

namespace kedge {

/// This adaptor limits a regularizer to some topics.
///
///     kedge::OnTopics(kedge::Decorrelation{.tau = 1e4}, {0, 1, 2})
///
/// The regularizer sees the other topics as zeros, so decorrelation acts only among those chosen. Only
/// `ThetaRow::all_theta` stays whole, since it would have to be copied for each document.
template <class R>
class OnTopics : public detail::Adaptor<R> {
 public:
  /// Wraps `inner`, which will act on the topics with these numbers.
  OnTopics(R inner, std::vector<Index> topics) : detail::Adaptor<R>(std::move(inner)), topics_(std::move(topics)) {}

  /// Returns the function that adds the inner regularizer's term to the chosen topics in each block.
  template <Real Scalar>
    requires PhiRegularizer<R, Scalar>
  [[nodiscard]] detail::PhiTerm<Scalar> prepare_phi_term(PhiBlock<Scalar>& whole) const {
    return detail::term_on_topics<Scalar>(this->inner_on_phi(), topics_, whole);
  }

  /// Adds the inner regularizer's term to the chosen topics of one document.
  template <Real Scalar>
    requires ThetaRegularizer<R, Scalar>
  void add_theta_term(ThetaRow<Scalar>& row) const {
    detail::add_term_on_topics<Scalar>(this->inner_on_theta(), topics_, row);
  }

  /// Returns the inner regularizer's value, with the other topics taken as zeros.
  template <Real Scalar>
    requires detail::HasValue<R, Scalar>
  [[nodiscard]] double value(const Snapshot<Scalar>& model) const {
    check(model.shape());
    const auto phi = detail::only_topics<Scalar>(model.phi, topics_);
    const auto theta = detail::only_topics<Scalar>(model.theta, topics_);
    return this->inner().value(Snapshot<Scalar>{phi.view(), theta.view(), model.lengths, model.pass, model.vocabulary});
  }

  /// @cond LIBRARY_ONLY
  template <class Other>
  [[nodiscard]] OnTopics<Other> around(Other other) const {
    return {std::move(other), topics_};
  }
  /// @endcond

  /// Returns the inner regularizer's roles, limited to the chosen topics.
  [[nodiscard]] Roles roles() const {
    Roles roles = detail::Adaptor<R>::roles();
    for (Scope& scope : roles.replaces) {
      std::vector<Index> within = scope.topics.value_or(topics_);
      std::erase_if(within, [&](Index topic) { return std::ranges::count(topics_, topic) == 0; });
      scope.topics = std::move(within);
    }
    return roles;
  }

  /// Throws if no topic is chosen, if one is out of range, or if the inner regularizer cannot serve the model.
  void check(const ModelShape& shape) const {
    detail::require(!topics_.empty(), "OnTopics needs at least one topic");
    for (const Index topic : topics_) {
      detail::require(topic >= 0 && topic < shape.topics, "the topics of OnTopics must be from 0 to ", shape.topics - 1,
                      ", got ", topic);
    }
    detail::Adaptor<R>::check(shape);
  }

 private:
  std::vector<Index> topics_;
};

}  // namespace kedge
