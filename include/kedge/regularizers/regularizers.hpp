#pragma once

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
  template <Regularizer<Scalar> R>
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

  void add_phi_term(PhiBlock<Scalar>& block) const { phi_terms_.add_to(block); }
  void add_theta_term(ThetaRow<Scalar>& row) const { theta_terms_.add_to(row); }

  /// Members that give no value count as zero.
  [[nodiscard]] double phi_value(BlockView<const Scalar> phi) const { return sum(&Member::phi_value, phi); }
  [[nodiscard]] double theta_value(BlockView<const Scalar> theta) const { return sum(&Member::theta_value, theta); }

  [[nodiscard]] detail::Roles roles() const {
    detail::Roles all;
    for (const Member& member : members_) {
      all = {all.phi || member.roles.phi, all.theta || member.roles.theta, all.phi_prior || member.roles.phi_prior,
             all.theta_prior || member.roles.theta_prior};
    }
    return all;
  }

  void check(Index words, Index topics) const {
    for (const Member& member : members_) {
      member.check(words, topics);
    }
  }

 private:
  template <Real>
  friend struct detail::RegularizersAccess;

  using Value = std::function<double(BlockView<const Scalar>)>;

  struct Member {
    std::string name;
    detail::Roles roles;
    std::function<void(PhiBlock<Scalar>&)> add_phi_term;
    std::function<void(ThetaRow<Scalar>&)> add_theta_term;
    Value phi_value;
    Value theta_value;
    std::function<void(Index, Index)> check;
  };

  template <class R>
  static Member erase(const std::shared_ptr<const R>& r) {
    Member member;
    member.name = detail::name_of(*r, "");
    member.check = [r](Index words, Index topics) { detail::check_functor(*r, words, topics); };
    static_assert(
        PhiRegularizer<R, Scalar> || !requires(R m, PhiBlock<Scalar> block) { m.add_phi_term(block); },
        "add_phi_term must be const, since several threads call it at once");
    static_assert(
        ThetaRegularizer<R, Scalar> || !requires(R m, ThetaRow<Scalar> row) { m.add_theta_term(row); },
        "add_theta_term must be const, since several threads call it at once");
    member.roles = detail::roles_of(*r, PhiRegularizer<R, Scalar>, ThetaRegularizer<R, Scalar>);
    if constexpr (PhiRegularizer<R, Scalar>) {
      member.add_phi_term = [r](PhiBlock<Scalar>& block) { r->add_phi_term(block); };
    }
    if constexpr (ThetaRegularizer<R, Scalar>) {
      member.add_theta_term = [r](ThetaRow<Scalar>& row) { r->add_theta_term(row); };
    }
    if constexpr (requires(BlockView<const Scalar> phi) { r->phi_value(phi); }) {
      member.phi_value = [r](const BlockView<const Scalar>& phi) { return static_cast<double>(r->phi_value(phi)); };
    }
    if constexpr (requires(BlockView<const Scalar> theta) { r->theta_value(theta); }) {
      member.theta_value = [r](const BlockView<const Scalar>& theta) {
        return static_cast<double>(r->theta_value(theta));
      };
    }
    return member;
  }

  void append(Member member) {
    const std::string name = member.name.empty() ? detail::concat("regularizer ", members_.size() + 1) : member.name;
    if (member.add_phi_term) {
      phi_terms_.append(name, member.add_phi_term);
    }
    if (member.add_theta_term) {
      theta_terms_.append(name, member.add_theta_term);
    }
    members_.push_back(std::move(member));
  }

  [[nodiscard]] double sum(Value Member::* part, const BlockView<const Scalar>& matrix) const {
    double total = 0;
    for (const Member& member : members_) {
      total += member.*part ? (member.*part)(matrix) : 0;
    }
    return total;
  }

  std::vector<Member> members_;
  detail::Terms<PhiBlock<Scalar>> phi_terms_;
  detail::Terms<ThetaRow<Scalar>> theta_terms_;
};

namespace detail {

/// What trainers need to know of a list, and users do not.
template <Real Scalar>
struct RegularizersAccess {
  using List = Regularizers<Scalar>;

  static const Terms<ThetaRow<Scalar>>& theta_terms(const List& list) { return list.theta_terms_; }

  /// The constant that the priors add to every document's counts in the given pass and step.
  static std::vector<double> theta_prior(const List& list, Index topics, int pass, int step) {
    PaddedMatrix<Scalar> term(1, topics);
    const PaddedMatrix<Scalar> uniform(Row<Scalar>::Constant(topics, 1 / static_cast<Scalar>(topics)));
    ThetaRow<Scalar> row{term.row(0), uniform.row(0), uniform.row(0), uniform.view({}), 0, pass, step};
    for (const auto& member : list.members_) {
      if (member.roles.theta_prior) {
        member.add_theta_term(row);
      }
    }
    return {row.term.begin(), row.term.end()};
  }
};

}  // namespace detail
}  // namespace kedge
