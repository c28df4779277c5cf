#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "kedge/inference/terms.hpp"
#include "kedge/inference/theta_row.hpp"

namespace kedge {

/// A token functor sees this of one document in one E-step, before the tokens are counted.
template <Real Value = float>
struct TokenRows {
  /// The type of the numbers, float or double.
  using Scalar = Value;

  /// The probabilities p(topic | document, word), with a row for each known token in the order of the text. Change it
  /// in place. Each row is then scaled to sum 1, and a row with nothing positive gets its ordinary probabilities back.
  mutable BlockView<Scalar> topics;
  /// The probabilities came from this mixture of topics.
  RowView<const Scalar> theta;
  /// Each row belongs to the word with this id. For a transaction it is the first word.
  std::span<const WordId> words;
  /// The document has this number, counted from 0.
  Index document;
  /// The pass has this number, counted from 1. In `Model::transform()` it is the last pass of the model's training.
  int pass;
  /// The document's step within the pass has this number, counted from 1.
  int step;
};

/// A token functor lets a token's neighbours sway its topic. It has the member
/// `void adjust_tokens(TokenRows<Scalar>& rows) const`, which is called from several threads at once. It may have
/// `name` and `check`, as a `Regularizer` may.
template <class F, class Scalar = float>
concept TokenFunctor = requires(const F& functor, TokenRows<Scalar>& rows) { functor.adjust_tokens(rows); };

namespace detail {

/// One token functor with its type erased.
template <Real Scalar>
struct AnyTokenFunctor {
  std::string name;
  std::function<void(TokenRows<Scalar>&)> adjust;
  std::function<void(const ModelShape&)> check;
};

}  // namespace detail

/// A list of token functors that are chosen at run time. They act in the order that they were added. Pass the
/// list wherever one functor can go.
template <Real Scalar = float>
class TokenFunctors {
 public:
  /// Appends a copy of a functor, and returns the list.
  template <TokenFunctor<Scalar> F>
  TokenFunctors& add(const F& functor) {
    members_.push_back({detail::name_of(functor, detail::concat("token functor ", members_.size() + 1)),
                        [functor](TokenRows<Scalar>& rows) { functor.adjust_tokens(rows); },
                        [functor](const ModelShape& shape) { detail::check_functor(functor, shape); }});
    return *this;
  }

  /// Appends copies of the members of another list, and returns this list.
  TokenFunctors& add(const TokenFunctors& others) {
    for (const Member& member : others.members_) {
      members_.push_back(member);
    }
    return *this;
  }

  /// Returns whether nothing has been added.
  [[nodiscard]] bool empty() const { return members_.empty(); }

  /// Throws if any member cannot serve a model of this shape.
  void check(const ModelShape& shape) const {
    for (const Member& member : members_) {
      member.check(shape);
    }
  }

 private:
  using Member = detail::AnyTokenFunctor<Scalar>;

  friend const std::vector<Member>& members_of(const TokenFunctors& list) { return list.members_; }

  std::vector<Member> members_;
};

namespace detail {

template <class F, class Scalar>
concept ActsOnTokens = TokenFunctor<F, Scalar> || std::same_as<F, TokenFunctors<Scalar>>;

}  // namespace detail

/// `Model::transform()` takes these functors after its options: regularizers of Theta, token functors, and lists of
/// them.
template <class F, class Scalar = float>
concept InferenceFunctor = ThetaRegularizer<F, Scalar> || detail::ActsOnTokens<F, Scalar>;

}  // namespace kedge
