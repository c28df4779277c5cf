#pragma once

// A regularizer R(Phi, Theta) is a copyable functor with no base class. It has one or both of
//
//     void add_phi_term(PhiBlock<Scalar>& block) const;
//     void add_theta_term(ThetaRow<Scalar>& row) const;
//
// and may have any of
//
//     auto prepare_phi_term(PhiBlock<Scalar>& whole) const;  in place of add_phi_term: sees all the words once a
//                                                            pass, and returns the function to call on each block
//     double value(const Snapshot<Scalar>& model) const;     R itself
//     void check(const ModelShape& shape) const;             throws if it cannot serve such a model
//     name                                                   what errors call it
//     static constexpr bool is_prior = true;                 it replaces the default smoothing of `fit`, its
//                                                            M-step is exact, and its term for an empty document is
//                                                            kept for `transform`
//     Roles roles() const;                                   in place of is_prior, to say each of those apart

#include <functional>
#include <limits>
#include <span>
#include <string_view>
#include <type_traits>

#include "kedge/core/error.hpp"
#include "kedge/core/types.hpp"
#include "kedge/model/model_shape.hpp"
#include "kedge/model/roles.hpp"
#include "kedge/model/theta_row.hpp"

namespace kedge {

/// What a regularizer sees of consecutive words in one M-step, which then sets phi = normalise(counts + term)
/// within each topic. The first three have a row for each of those words and a column for each topic.
template <Real Value = float>
struct PhiBlock {
  using Scalar = Value;

  /// Add r_wt = phi_wt * dR/dphi_wt here. Other regularizers' terms may be in it already.
  mutable BlockView<Scalar> term;
  /// Where to evaluate the term: Phi before this step or, in the other kinds of `MStep`, the normalised counts.
  BlockView<const Scalar> phi;
  /// n_wt: the words' tokens, shared out among the topics.
  BlockView<const Scalar> counts;
  /// All the rows of `phi`.
  BlockView<const Scalar> all_phi;
  /// n_t: the sum of n_wt over all words, of every modality.
  RowView<const Scalar> topic_counts;
  /// The id of the word in row 0.
  Index first_word;
  /// Counted from 1.
  int pass;
  /// For the words' spellings and modalities. It is empty if they have only ids.
  const Vocabulary& vocabulary;
  /// Those of the topics that `OnTopics` hides, which `topic_counts` then lacks.
  Scalar hidden_tokens = 0;
};

/// The point at which a regularizer's value is wanted.
template <Real Value = float>
struct Snapshot {
  using Scalar = Value;

  BlockView<const Scalar> phi;
  BlockView<const Scalar> theta;
  /// n_d: each document's tokens.
  std::span<const double> lengths;
  int pass;
  Vocabulary vocabulary{};

  [[nodiscard]] ModelShape shape() const { return {phi.rows(), phi.cols(), theta.rows(), vocabulary}; }
};

namespace detail {

/// A strength has no default: at 0 a regularizer would silently do nothing.
inline constexpr double not_given = std::numeric_limits<double>::quiet_NaN();

inline void require_tau(std::string_view owner, double tau) {
  require(!std::isnan(tau), owner, ".tau must be given");
  require_non_negative(concat(owner, ".tau"), tau);
}

template <class R, class Scalar>
concept PreparesPhiTerm =
    requires(const R& regularizer, PhiBlock<Scalar>& block) { regularizer.prepare_phi_term(block)(block); };

template <class R, class Scalar>
concept HasValue = requires(const R& regularizer, const Snapshot<Scalar>& model) { regularizer.value(model); };

template <Real Scalar>
using PhiTerm = std::function<void(PhiBlock<Scalar>&)>;

/// The function that adds a regularizer's term in this pass. It may overwrite `whole.term`, and refers to
/// `regularizer`.
template <class R, Real Scalar>
PhiTerm<Scalar> phi_term_of(const R& regularizer, [[maybe_unused]] PhiBlock<Scalar>& whole) {
  if constexpr (PreparesPhiTerm<R, Scalar>) {
    return regularizer.prepare_phi_term(whole);
  } else {
    return [&regularizer](PhiBlock<Scalar>& block) { regularizer.add_phi_term(block); };
  }
}

}  // namespace detail

/// A regularizer of Phi. It is called from several threads at once.
template <class R, class Scalar = float>
concept PhiRegularizer = requires(const R& regularizer, PhiBlock<Scalar>& block) { regularizer.add_phi_term(block); } ||
                         detail::PreparesPhiTerm<R, Scalar>;

/// A regularizer of either matrix, or of both.
template <class R, class Scalar = float>
concept Regularizer = PhiRegularizer<R, Scalar> || ThetaRegularizer<R, Scalar>;

/// What its `roles` member gives, or what follows from its other members. An adaptor passes on those of the one inside.
template <class R>
Roles roles_of(const R& regularizer) {
  return detail::roles_of(regularizer, PhiRegularizer<R, float> || PhiRegularizer<R, double>,
                          ThetaRegularizer<R, float> || ThetaRegularizer<R, double>);
}

namespace detail {

/// A member that is there but cannot be called as kedge calls it would otherwise be passed over in silence.
template <class R, Real Scalar>
constexpr void require_callable_members() {
  if constexpr (requires { typename R::Adapted; }) {
    require_callable_members<typename R::Adapted, Scalar>();
  } else {
    constexpr bool names_add_phi =
        requires { &R::add_phi_term; } || requires(R r, PhiBlock<Scalar> block) { r.add_phi_term(block); };
    constexpr bool names_prepare =
        requires { &R::prepare_phi_term; } || requires(R r, PhiBlock<Scalar> block) { r.prepare_phi_term(block); };
    constexpr bool names_theta =
        requires { &R::add_theta_term; } || requires(R r, ThetaRow<Scalar> row) { r.add_theta_term(row); };
    constexpr bool names_value = requires { requires std::is_member_function_pointer_v<decltype(&R::value)>; } ||
                                 requires(R r, Snapshot<Scalar> model) { r.value(model); };
    static_assert(names_add_phi || names_prepare || names_theta,
                  "a regularizer needs add_phi_term(PhiBlock<Scalar>&) const or add_theta_term(ThetaRow<Scalar>&) "
                  "const; a loss needs derivative(Scalar) const; an observer needs operator()(const PassReport&)");
    static_assert(!names_add_phi || PhiRegularizer<R, Scalar>,
                  "add_phi_term must be const, and take a PhiBlock of the model's Scalar");
    static_assert(!names_prepare || PreparesPhiTerm<R, Scalar>,
                  "prepare_phi_term must be const, take a PhiBlock of the model's Scalar and return a function of one");
    static_assert(!names_theta || ThetaRegularizer<R, Scalar>,
                  "add_theta_term must be const, and take a ThetaRow of the model's Scalar");
    static_assert(!names_value || HasValue<R, Scalar>,
                  "value must be const, and take a Snapshot of the model's Scalar");
    static_assert(!requires(R r) { r.is_prior(); }, "is_prior must be a bool, not a function");
  }
}

}  // namespace detail

}  // namespace kedge
