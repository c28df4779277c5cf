#pragma once

// A regularizer R(Phi, Theta) is a copyable functor with no base class. It has one or both of
//
//     void add_phi_term(PhiBlock<Scalar>& block) const;
//     void add_theta_term(ThetaRow<Scalar>& row) const;
//
// and may have any of
//
//     double phi_value(BlockView<const Scalar> phi) const;      the part of R that depends on Phi
//     double theta_value(BlockView<const Scalar> theta) const;  and on Theta
//     void check(Index words, Index topics) const;              throws if it cannot serve a model of this size
//     name                                                      what errors call it
//     static constexpr bool is_prior = true;                    its term is a constant, which replaces the default
//                                                               smoothing of `fit` and is kept for `transform`

#include <limits>
#include <string_view>

#include "kedge/core/error.hpp"
#include "kedge/core/types.hpp"
#include "kedge/model/theta_row.hpp"

namespace kedge {

/// What a regularizer sees of consecutive words in one M-step, which then sets phi = normalise(counts + term)
/// within each topic. The first three have a row for each of those words and a column for each topic.
template <Real Value = float>
struct PhiBlock {
  using Scalar = Value;

  /// Add r_wt = phi_wt * dR/dphi_wt here. Other regularizers' terms may be in it already.
  mutable BlockView<Scalar> term;
  /// Phi before this step.
  BlockView<const Scalar> phi;
  /// n_wt: the words' tokens, shared out among the topics.
  BlockView<const Scalar> counts;
  /// All of Phi before this step.
  BlockView<const Scalar> all_phi;
  /// n_t: the sum of n_wt over all words.
  RowView<const Scalar> topic_counts;
  /// The id of the word in row 0.
  Index first_word;
  /// Counted from 1.
  int pass;
};

namespace detail {

/// A strength has no default: at 0 a regularizer would silently do nothing.
inline constexpr double not_given = std::numeric_limits<double>::quiet_NaN();

inline void require_tau(std::string_view owner, double tau) {
  require(!std::isnan(tau), owner, ".tau must be given");
  require_non_negative(concat(owner, ".tau"), tau);
}

}  // namespace detail

/// A regularizer of Phi. It is called from several threads at once.
template <class R, class Scalar = float>
concept PhiRegularizer = requires(const R& regularizer, PhiBlock<Scalar>& block) { regularizer.add_phi_term(block); };

template <class R, class Scalar = float>
concept Regularizer = PhiRegularizer<R, Scalar> || ThetaRegularizer<R, Scalar>;

}  // namespace kedge
