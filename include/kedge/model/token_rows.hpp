#pragma once

#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "kedge/model/terms.hpp"
#include "kedge/model/theta_row.hpp"

namespace kedge {

/// What a functor sees of one document in one E-step, before its tokens are counted.
template <Real Value = float>
struct TokenRows {
  using Scalar = Value;

  /// p(topic | document, word), with a row for each known token in the order of the text. Change it in place. Each row
  /// is then scaled to sum 1, and one with nothing positive gets its ordinary probabilities back.
  mutable BlockView<Scalar> topics;
  /// The mixture that those came from.
  RowView<const Scalar> theta;
  /// The word of each row; of a transaction, its first.
  std::span<const WordId> words;
  Index document;
  /// As in `ThetaRow`.
  int pass;
  int step;
};

/// A functor that lets a token's neighbours sway its topic. It may have `name` and `check` as a regularizer does, and
/// is called from several threads at once.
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

/// Token functors chosen at run time, which act in the order that they were added. Pass it wherever one can go.
template <Real Scalar = float>
class TokenFunctors {
 public:
  /// Takes a copy of a functor, or of the members of a list.
  template <TokenFunctor<Scalar> F>
  TokenFunctors& add(const F& functor) {
    members_.push_back({detail::name_of(functor, detail::concat("token functor ", members_.size() + 1)),
                        [functor](TokenRows<Scalar>& rows) { functor.adjust_tokens(rows); },
                        [functor](const ModelShape& shape) { detail::check_functor(functor, shape); }});
    return *this;
  }

  TokenFunctors& add(const TokenFunctors& others) {
    for (const Member& member : others.members_) {
      members_.push_back(member);
    }
    return *this;
  }

  [[nodiscard]] bool empty() const { return members_.empty(); }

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

/// What `Model::transform` takes besides its options.
template <class F, class Scalar = float>
concept InferenceFunctor = ThetaRegularizer<F, Scalar> || detail::ActsOnTokens<F, Scalar>;

}  // namespace kedge
