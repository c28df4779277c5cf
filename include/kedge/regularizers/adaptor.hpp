#pragma once

// What the adaptors share. Each multiplies an inner regularizer's term by a factor for each topic.

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "kedge/core/padded_matrix.hpp"
#include "kedge/regularizers/regularizers.hpp"

namespace kedge::detail {

/// A row of zeros, on the stack unless it is very long: an adaptor on Theta needs one for every document and step.
template <Real Scalar>
class ScratchRow {
 public:
  explicit ScratchRow(Index size)  // NOLINT(*-member-init): only what is used is zeroed
      : long_row_(size > most_on_stack ? 1 : 0, size),
        data_(size > most_on_stack ? long_row_.data() : short_row_.data()),
        size_(size) {
    std::fill_n(data_, size, Scalar{0});
  }
  ~ScratchRow() = default;
  ScratchRow(const ScratchRow&) = delete;
  ScratchRow& operator=(const ScratchRow&) = delete;

  [[nodiscard]] RowView<Scalar> view() { return {data_, size_}; }
  [[nodiscard]] RowView<const Scalar> read() const { return {data_, size_}; }

 private:
  static constexpr Index most_on_stack = 2048;

  alignas(line_bytes) std::array<Scalar, most_on_stack> short_row_;
  PaddedMatrix<Scalar> long_row_;
  Scalar* data_;
  Index size_;
};

template <Real Scalar>
PhiTerm<Scalar> scaled_by_topic(PhiTerm<Scalar> inner, Row<Scalar> factors) {
  return [inner = std::move(inner), factors = std::move(factors)](PhiBlock<Scalar>& block) {
    PaddedMatrix<Scalar> term(block.term.rows(), block.term.cols());
    PhiBlock<Scalar> apart{term.view(),      block.phi,  block.counts,     block.all_phi,      block.topic_counts,
                           block.first_word, block.pass, block.vocabulary, block.hidden_tokens};
    inner(apart);
    for (Index i = 0; i < term.rows(); ++i) {
      // A hidden topic's term may be 0 / 0.
      block.term.row(i) += (factors != 0).select(factors * term.row(i), Scalar{0});
    }
  };
}

/// What `inner` adds for `row`, in a row of its own.
template <class R, Real Scalar>
RowView<const Scalar> theta_term_of(const R& inner, const ThetaRow<Scalar>& row, ScratchRow<Scalar>& term) {
  ThetaRow<Scalar> apart{term.view(),  row.theta, row.counts, row.all_theta,    row.topic_counts,
                         row.document, row.pass,  row.step,   row.hidden_tokens};
  inner.add_theta_term(apart);
  return term.read();
}

/// Passes on the name, roles and checks of the regularizer inside. A derived class has `around(other)`, which gives the
/// same adaptor around another regularizer.
template <class R>
class Adaptor {
 public:
  using Adapted = R;

  explicit Adaptor(R inner) : name(name_of(inner, "")), inner_(std::move(inner)) {}

  [[nodiscard]] Roles roles() const { return kedge::roles_of(inner_); }

  void check(const ModelShape& shape) const { check_functor(inner_, shape); }

  std::string name;

 protected:
  [[nodiscard]] const R& inner() const { return inner_; }

 private:
  template <std::derived_from<Adaptor> Derived, class Visit>
  friend void for_each_member(const Derived& adaptor, const Visit& visit) {
    for_each_member(adaptor.inner_, [&](auto member) { visit(adaptor.around(std::move(member))); });
  }

  R inner_;
};

template <template <class> class Derived, class R>
  requires std::same_as<decltype(std::declval<const Derived<R>&>().around(std::declval<R>())), Derived<R>>
inline constexpr bool holds_list<Derived<R>> = holds_list<R>;

}  // namespace kedge::detail
