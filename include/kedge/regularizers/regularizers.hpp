#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "kedge/core/padded_matrix.hpp"
#include "kedge/regularizers/any_regularizer.hpp"

namespace kedge {

template <Real Scalar>
class Regularizers;

namespace detail {

template <Real Scalar>
struct RegularizersAccess;

/// Whether `R` is a list, or adaptors around one.
template <class R>
inline constexpr bool holds_list = false;
template <Real Scalar>
inline constexpr bool holds_list<Regularizers<Scalar>> = true;

}  // namespace detail

/// A sum of regularizers that are chosen at run time. The list is a regularizer itself. It costs one indirect
/// call for each member and each block or row.
template <Real Scalar = float>
class Regularizers {
 public:
  /// Appends a copy of a regularizer, and returns the list. Terms are summed in the order that their regularizers were
  /// added.
  ///
  /// If the argument is a list, its members are appended one by one, each inside any adaptors that the list was in. So
  /// each member keeps its own name and roles.
  template <class R>
  Regularizers& add(R regularizer) {  // NOLINT(performance-unnecessary-value-param): moved unless it is a list
    if constexpr (detail::holds_list<R>) {
      for_each_member(regularizer, [this](auto member) { this->add_one(std::move(member)); });
    } else {
      add_one(std::move(regularizer));
    }
    return *this;
  }

  /// Returns the function that adds the terms of all members to each block of words.
  [[nodiscard]] auto prepare_phi_term(PhiBlock<Scalar>& whole) const {
    return [terms = phi_terms(whole)](PhiBlock<Scalar>& block) { terms.add_to(block); };
  }

  /// Adds the terms of all members for one document.
  void add_theta_term(ThetaRow<Scalar>& row) const { theta_terms_.add_to(row); }

  /// Returns the sum of the members' values. A member that gives no value counts as zero.
  [[nodiscard]] double value(const Snapshot<Scalar>& model) const {
    double total = 0;
    for (const Member& member : members_) {
      total += member.value(model);
    }
    return total;
  }

  /// Throws if any member cannot serve a model of this shape.
  void check(const ModelShape& shape) const {
    for (const Member& member : members_) {
      member.check(shape);
    }
  }

  /// Returns the roles of all members together.
  [[nodiscard]] Roles roles() const { return roles_; }

 private:
  friend struct detail::RegularizersAccess<Scalar>;

  using Member = detail::AnyRegularizer<Scalar>;

  template <class Visit>
  friend void for_each_member(const Regularizers& list, const Visit& visit) {
    std::ranges::for_each(list.members_, visit);
  }

  template <class R>
  void add_one(R regularizer) {
    add_one(Member(std::make_shared<const R>(std::move(regularizer))));
  }

  void add_one(Member member) {
    if (member.name.empty()) {
      member.name = detail::concat("regularizer ", members_.size() + 1);
    }
    const Roles roles = member.roles();
    if (roles.theta) {
      theta_terms_.append(member.name, member.theta_term(), roles.exact_on_theta);
    }
    if (roles.theta && roles.is_saved) {
      saved_terms_.append(member.name, member.theta_term(), true);
    }
    roles_ |= roles;
    members_.push_back(std::move(member));
  }

  [[nodiscard]] detail::Terms<PhiBlock<Scalar>> phi_terms(PhiBlock<Scalar>& whole) const {
    detail::Terms<PhiBlock<Scalar>> terms;
    for (const Member& member : members_) {
      if (const Roles roles = member.roles(); roles.phi) {
        terms.append(member.name, member.prepare_phi_term(whole), roles.exact_on_phi);
      }
    }
    return terms;
  }

  std::vector<Member> members_;
  Roles roles_;
  detail::Terms<ThetaRow<Scalar>> theta_terms_;
  detail::Terms<ThetaRow<Scalar>> saved_terms_;
};

namespace detail {

/// What trainers need to know of a list, and users do not.
template <Real Scalar>
struct RegularizersAccess {
  using List = Regularizers<Scalar>;

  static Terms<PhiBlock<Scalar>> phi_terms(const List& list, PhiBlock<Scalar>& whole) { return list.phi_terms(whole); }
  static const Terms<ThetaRow<Scalar>>& theta_terms(const List& list) { return list.theta_terms_; }

  static std::vector<std::string> names(const List& list) {
    std::vector<std::string> all(list.members_.size());
    std::ranges::transform(list.members_, all.begin(), &List::Member::name);
    return all;
  }

  /// What the saved terms add to the counts of an empty document in the given pass and step.
  static std::vector<double> theta_prior(const List& list, const Row<double>& topic_counts, int pass, int step) {
    const Index topics = topic_counts.size();
    PaddedMatrix<Scalar> term(1, topics);
    const PaddedMatrix<Scalar> zeros(1, topics);
    const PaddedMatrix<Scalar> uniform(Row<Scalar>::Constant(topics, 1 / static_cast<Scalar>(topics)));
    const PaddedMatrix<Scalar> totals(topic_counts);
    ThetaRow<Scalar> row{term.row(0), uniform.row(0), zeros.row(0), zeros.view({}), totals.row(0), 0, pass, step};
    list.saved_terms_.add_to(row);
    return {row.term.begin(), row.term.end()};
  }
};

}  // namespace detail
}  // namespace kedge
