#pragma once

#include <functional>
#include <limits>
#include <span>
#include <string_view>
#include <type_traits>

#include "kedge/core/error.hpp"
#include "kedge/core/types.hpp"
#include "kedge/inference/model_shape.hpp"
#include "kedge/inference/roles.hpp"
#include "kedge/inference/theta_row.hpp"

namespace kedge {

/// A regularizer sees this of some consecutive words in one M-step. Within each topic, the step then sets
///
///     phi = normalise(counts + term)
///
/// `term`, `phi` and `counts` have a row for each of those words and a column for each topic.
template <Real Value = float>
struct PhiBlock {
  /// The type of the numbers, float or double.
  using Scalar = Value;

  /// Add `r_wt = phi_wt * dR/dphi_wt` here. The terms of other regularizers may be here already, so never assign.
  mutable BlockView<Scalar> term;
  /// Evaluate the term at this point. It is Phi before the step or, in the other kinds of `MStep`, the normalised
  /// counts.
  BlockView<const Scalar> phi;
  /// The counts n_wt: the words' tokens, shared out among the topics.
  BlockView<const Scalar> counts;
  /// Phi with the rows of all words, and not only those of the block.
  BlockView<const Scalar> all_phi;
  /// The counts n_t: the sums of n_wt over all words of every modality.
  RowView<const Scalar> topic_counts;
  /// Row 0 belongs to the word with this id.
  Index first_word;
  /// The pass has this number, counted from 1.
  int pass;
  /// The words' spellings and modalities. It is empty if the words have only ids.
  const Vocabulary& vocabulary;
  /// The topics that `OnTopics` hides have this many tokens, which `topic_counts` then lacks.
  Scalar hidden_tokens = 0;
};

/// A regularizer's `value` member is given this point, at which the value of R is wanted.
template <Real Value = float>
struct Snapshot {
  /// The type of the numbers, float or double.
  using Scalar = Value;

  /// The probabilities p(word | topic), words x topics.
  BlockView<const Scalar> phi;
  /// The probabilities p(topic | document), documents x topics.
  BlockView<const Scalar> theta;
  /// The counts n_d: each document's tokens.
  std::span<const double> lengths;
  /// The pass has this number, counted from 1.
  int pass;
  /// The words' spellings and modalities. It is empty if the words have only ids.
  Vocabulary vocabulary{};

  /// Returns the sizes of this model, as a regularizer's `check` member takes them.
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

/// A regularizer of Phi has the member `void add_phi_term(PhiBlock<Scalar>& block) const`, or else `prepare_phi_term`.
/// The term is computed on several threads at once. See `Regularizer` for the other members.
template <class R, class Scalar = float>
concept PhiRegularizer = requires(const R& regularizer, PhiBlock<Scalar>& block) { regularizer.add_phi_term(block); } ||
                         detail::PreparesPhiTerm<R, Scalar>;

/// A regularizer steers the topics, by adding a function R(Phi, Theta) to the likelihood that EM maximises. It is a
/// copyable type with no base class, and has one or both of these members:
///
///     void add_phi_term(PhiBlock<Scalar>& block) const;
///     void add_theta_term(ThetaRow<Scalar>& row) const;
///
/// It may also have any of these:
///
///     auto prepare_phi_term(PhiBlock<Scalar>& whole) const;
///     double value(const Snapshot<Scalar>& model) const;
///     void check(const ModelShape& shape) const;
///     static constexpr std::string_view name = "...";
///     static constexpr bool is_prior = true;
///     Roles roles() const;
///
/// `prepare_phi_term` takes the place of `add_phi_term`. It sees all the words once a pass, and returns the function to
/// call on each block. `value` returns R itself. `check` throws if the regularizer cannot serve such a model. Error
/// messages use `name`.
///
/// `is_prior` says three things. The regularizer replaces the default smoothing of `fit()`, its term is exact in every
/// `MStep`, and its term for an empty document is kept for `Model::transform()`. `roles` takes the place of `is_prior`,
/// to say each of those apart.
///
/// @include own_regularizer.cpp
template <class R, class Scalar = float>
concept Regularizer = PhiRegularizer<R, Scalar> || ThetaRegularizer<R, Scalar>;

/// Returns what the regularizer's `roles` member gives, or else what follows from its other members. An adaptor of your
/// own calls this to pass on the roles of the regularizer inside it.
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
                  "const; a loss needs derivative(Scalar) const; an observer needs operator()(const PassReport&); "
                  "a lambda goes in PhiFunction, ThetaFunction or LossDerivative");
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
