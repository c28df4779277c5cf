#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "kedge/core/padded_matrix.hpp"
#include "kedge/model/terms.hpp"
#include "kedge/regularizers/concepts.hpp"

namespace kedge {
namespace detail {
template <Real Scalar>
struct RegularizersAccess;
}  // namespace detail

/// A sum of regularizers chosen at run time. It is a regularizer itself, and costs one indirect call for each member
/// and block or row.
template <Real Scalar = float>
class Regularizers {
 public:
  /// Takes a copy. Terms are added in the order that their regularizers were.
  template <class R>
  Regularizers& add(R regularizer) {
    if constexpr (std::same_as<R, Regularizers>) {
      for (Member& member : regularizer.members_) {
        append(std::move(member));
      }
    } else {
      append(erase(std::make_shared<const R>(std::move(regularizer))));
    }
    return *this;
  }

  [[nodiscard]] auto prepare_phi_term(PhiBlock<Scalar>& whole) const {
    return [terms = phi_terms(whole)](PhiBlock<Scalar>& block) { terms.add_to(block); };
  }

  void add_theta_term(ThetaRow<Scalar>& row) const { theta_terms_.add_to(row); }

  /// Members that give no value count as zero.
  [[nodiscard]] double value(const Snapshot<Scalar>& model) const {
    double total = 0;
    for (const Member& member : members_) {
      total += member.value ? member.value(model) : 0;
    }
    return total;
  }

  void check(const ModelShape& shape) const {
    for (const Member& member : members_) {
      member.check(shape);
    }
  }

  [[nodiscard]] detail::Roles roles() const { return roles_; }

 private:
  friend struct detail::RegularizersAccess<Scalar>;

  struct Member {
    std::string name;
    detail::Roles roles;
    std::function<detail::PhiTerm<Scalar>(PhiBlock<Scalar>&)> prepare_phi_term;
    std::function<void(ThetaRow<Scalar>&)> add_theta_term;
    std::function<double(const Snapshot<Scalar>&)> value;
    std::function<void(const ModelShape&)> check;
  };

  template <class R>
  static Member erase(const std::shared_ptr<const R>& r) {
    detail::require_callable_members<R, Scalar>();
    Member member;
    member.name = detail::name_of(*r, "");
    member.roles = detail::roles_of(*r, PhiRegularizer<R, Scalar>, ThetaRegularizer<R, Scalar>);
    member.check = [r](const ModelShape& shape) { detail::check_functor(*r, shape); };
    if constexpr (PhiRegularizer<R, Scalar>) {
      member.prepare_phi_term = [r](PhiBlock<Scalar>& whole) { return detail::phi_term_of(*r, whole); };
    }
    if constexpr (ThetaRegularizer<R, Scalar>) {
      member.add_theta_term = [r](ThetaRow<Scalar>& row) { r->add_theta_term(row); };
    }
    if constexpr (detail::HasValue<R, Scalar>) {
      member.value = [r](const Snapshot<Scalar>& model) { return static_cast<double>(r->value(model)); };
    }
    return member;
  }

  void append(Member member) {
    if (member.name.empty()) {
      member.name = detail::concat("regularizer ", members_.size() + 1);
    }
    if (member.roles.theta) {
      theta_terms_.append(member.name, member.add_theta_term, member.roles.theta_prior);
    }
    roles_ |= member.roles;
    members_.push_back(std::move(member));
  }

  [[nodiscard]] detail::Terms<PhiBlock<Scalar>> phi_terms(PhiBlock<Scalar>& whole) const {
    detail::Terms<PhiBlock<Scalar>> terms;
    for (const Member& member : members_) {
      if (member.roles.phi) {
        terms.append(member.name, member.prepare_phi_term(whole), member.roles.phi_prior);
      }
    }
    return terms;
  }

  std::vector<Member> members_;
  detail::Roles roles_;
  detail::Terms<ThetaRow<Scalar>> theta_terms_;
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

  /// What the priors add to the counts of an empty document in the given pass and step.
  static std::vector<double> theta_prior(const List& list, const Row<double>& topic_counts, int pass, int step) {
    const Index topics = topic_counts.size();
    PaddedMatrix<Scalar> term(1, topics);
    const PaddedMatrix<Scalar> zeros(1, topics);
    const PaddedMatrix<Scalar> uniform(Row<Scalar>::Constant(topics, 1 / static_cast<Scalar>(topics)));
    const PaddedMatrix<Scalar> totals(topic_counts);
    ThetaRow<Scalar> row{term.row(0), uniform.row(0), zeros.row(0), zeros.view({}), totals.row(0), 0, pass, step};
    list.theta_terms_.add_priors_to(row);
    return {row.term.begin(), row.term.end()};
  }
};

}  // namespace detail
}  // namespace kedge
