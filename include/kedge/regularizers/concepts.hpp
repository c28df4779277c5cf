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
//     static constexpr bool is_prior = true;                 it replaces the default smoothing of `fit`, and its
//                                                            term for an empty document is kept for `transform`

#include <functional>
#include <limits>
#include <span>
#include <string_view>

#include "kedge/core/error.hpp"
#include "kedge/core/types.hpp"
#include "kedge/model/model_shape.hpp"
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

template <class R, class Scalar = float>
concept Regularizer = PhiRegularizer<R, Scalar> || ThetaRegularizer<R, Scalar>;

}  // namespace kedge
