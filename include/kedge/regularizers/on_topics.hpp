#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "kedge/regularizers/adaptor.hpp"

namespace kedge {

/// This adaptor limits a regularizer to some topics.
///
///     kedge::OnTopics(kedge::Decorrelation{.tau = 1e4}, {0, 1, 2})
///
/// The regularizer sees the other topics as zeros, so decorrelation acts only among those chosen. Only
/// `ThetaRow::all_theta` stays whole, since it would have to be copied for each document.
template <class R>
class OnTopics : public detail::Adaptor<R> {
 public:
  /// Wraps `inner`, which will act on the topics with these numbers.
  OnTopics(R inner, std::vector<Index> topics) : detail::Adaptor<R>(std::move(inner)), topics_(std::move(topics)) {}

  /// Returns the function that adds the inner regularizer's term to the chosen topics in each block.
  template <Real Scalar>
    requires PhiRegularizer<R, Scalar>
  [[nodiscard]] detail::PhiTerm<Scalar> prepare_phi_term(PhiBlock<Scalar>& whole) const {
    detail::Row<Scalar> mask = detail::Row<Scalar>::Zero(whole.phi.cols());
    mark(mask);
    const auto masked = [&](const auto& rows) {
      return std::make_shared<const detail::PaddedMatrix<Scalar>>(rows.rowwise() * mask);
    };
    const auto within = [phi = masked(whole.all_phi), counts = masked(whole.counts),
                         totals = masked(whole.topic_counts),
                         hidden = hidden_tokens(whole, mask)](const PhiBlock<Scalar>& block) {
      const detail::Range words{block.first_word, block.first_word + block.phi.rows()};
      return PhiBlock<Scalar>{block.term,  phi->view(words), counts->view(words), phi->view(), totals->row(0),
                              words.begin, block.pass,       block.vocabulary,    hidden};
    };
    PhiBlock<Scalar> masked_whole = within(whole);
    const auto term = [within, add = detail::phi_term_of(this->inner(), masked_whole)](PhiBlock<Scalar>& block) {
      PhiBlock<Scalar> masked_block = within(block);
      add(masked_block);
    };
    return detail::scaled_by_topic<Scalar>(term, std::move(mask));
  }

  /// Adds the inner regularizer's term to the chosen topics of one document.
  template <Real Scalar>
    requires ThetaRegularizer<R, Scalar>
  void add_theta_term(ThetaRow<Scalar>& row) const {
    const Index topics = row.theta.size();
    detail::ScratchRow<Scalar> flags(topics);
    auto mask = flags.view();
    mark(mask);
    const auto masked = [&](detail::ScratchRow<Scalar>& scratch, const RowView<const Scalar>& whole) {
      scratch.view() = mask * whole;
      return scratch.read();
    };
    detail::ScratchRow<Scalar> theta(topics);
    detail::ScratchRow<Scalar> counts(topics);
    detail::ScratchRow<Scalar> totals(topics);
    detail::ScratchRow<Scalar> term(topics);
    const ThetaRow<Scalar> within{row.term,
                                  masked(theta, row.theta),
                                  masked(counts, row.counts),
                                  row.all_theta,
                                  masked(totals, row.topic_counts),
                                  row.document,
                                  row.pass,
                                  row.step,
                                  hidden_tokens(row, mask)};
    row.term += (mask != 0).select(detail::theta_term_of(this->inner(), within, term), Scalar{0});
  }

  /// Returns the inner regularizer's value, with the other topics taken as zeros.
  template <Real Scalar>
    requires detail::HasValue<R, Scalar>
  [[nodiscard]] double value(const Snapshot<Scalar>& model) const {
    check(model.shape());
    detail::Row<Scalar> mask = detail::Row<Scalar>::Zero(model.phi.cols());
    mark(mask);
    const detail::PaddedMatrix<Scalar> phi(model.phi.rowwise() * mask);
    const detail::PaddedMatrix<Scalar> theta(model.theta.rowwise() * mask);
    return this->inner().value(Snapshot<Scalar>{phi.view(), theta.view(), model.lengths, model.pass, model.vocabulary});
  }

  /// @cond LIBRARY_ONLY
  template <class Other>
  [[nodiscard]] OnTopics<Other> around(Other other) const {
    return {std::move(other), topics_};
  }
  /// @endcond

  /// Returns the inner regularizer's roles, limited to the chosen topics.
  [[nodiscard]] Roles roles() const {
    Roles roles = detail::Adaptor<R>::roles();
    for (Scope& scope : roles.replaces) {
      std::vector<Index> within = scope.topics.value_or(topics_);
      std::erase_if(within, [&](Index topic) { return std::ranges::count(topics_, topic) == 0; });
      scope.topics = std::move(within);
    }
    return roles;
  }

  /// Throws if no topic is chosen, if one is out of range, or if the inner regularizer cannot serve the model.
  void check(const ModelShape& shape) const {
    detail::require(!topics_.empty(), "OnTopics needs at least one topic");
    for (const Index topic : topics_) {
      detail::require(topic >= 0 && topic < shape.topics, "the topics of OnTopics must be from 0 to ", shape.topics - 1,
                      ", got ", topic);
    }
    detail::Adaptor<R>::check(shape);
  }

 private:
  template <class View, class Mask>
  static auto hidden_tokens(const View& view, const Mask& mask) {
    return view.hidden_tokens + ((1 - mask) * view.topic_counts).sum();
  }

  template <class Row>
  void mark(Row& mask) const {
    for (const Index topic : topics_) {
      mask[topic] = 1;
    }
  }

  std::vector<Index> topics_;
};

}  // namespace kedge
