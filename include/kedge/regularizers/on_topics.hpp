#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "kedge/regularizers/adaptor.hpp"

namespace kedge {

/// Limits a regularizer to some topics. It sees the others as zeros, so decorrelation acts only among those chosen.
///
///     kedge::OnTopics(kedge::Decorrelation{.tau = 1e4}, {0, 1, 2})
template <class R>
class OnTopics : public detail::Adaptor<R> {
 public:
  OnTopics(R inner, std::vector<Index> topics) : detail::Adaptor<R>(std::move(inner)), topics_(std::move(topics)) {}

  template <Real Scalar>
    requires PhiRegularizer<R, Scalar>
  [[nodiscard]] detail::PhiTerm<Scalar> prepare_phi_term(PhiBlock<Scalar>& whole) const {
    detail::Row<Scalar> mask = detail::Row<Scalar>::Zero(whole.phi.cols());
    mark(mask);
    const auto masked = std::make_shared<const detail::PaddedMatrix<Scalar>>(whole.all_phi.rowwise() * mask);
    const auto within = [masked](const PhiBlock<Scalar>& block) {
      const auto rows = masked->view({block.first_word, block.first_word + block.phi.rows()});
      return PhiBlock<Scalar>{block.term,       rows,       block.counts,    masked->view(), block.topic_counts,
                              block.first_word, block.pass, block.vocabulary};
    };
    PhiBlock<Scalar> masked_whole = within(whole);
    const auto term = [within, add = detail::phi_term_of(this->inner(), masked_whole)](PhiBlock<Scalar>& block) {
      PhiBlock<Scalar> masked_block = within(block);
      add(masked_block);
    };
    return detail::scaled_by_topic<Scalar>(term, std::move(mask));
  }

  template <Real Scalar>
    requires ThetaRegularizer<R, Scalar>
  void add_theta_term(ThetaRow<Scalar>& row) const {
    detail::ScratchRow<Scalar> mask(row.theta.size());
    detail::ScratchRow<Scalar> theta(row.theta.size());
    auto flags = mask.view();
    mark(flags);
    theta.view() = flags * row.theta;
    detail::add_scaled_theta_term(this->inner(), row, theta.read(), mask.read());
  }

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

  /// For the library's own lists.
  template <class Other>
  [[nodiscard]] OnTopics<Other> around(Other other) const {
    return {std::move(other), topics_};
  }

  [[nodiscard]] detail::Roles roles() const {
    detail::Roles roles = detail::Adaptor<R>::roles();
    for (detail::PriorScope& scope : roles.scopes) {
      std::vector<Index> within = scope.topics.value_or(topics_);
      std::erase_if(within, [&](Index topic) { return std::ranges::count(topics_, topic) == 0; });
      scope.topics = std::move(within);
    }
    return roles;
  }

  void check(const ModelShape& shape) const {
    detail::require(!topics_.empty(), "OnTopics needs at least one topic");
    for (const Index topic : topics_) {
      detail::require(topic >= 0 && topic < shape.topics, "the topics of OnTopics must be from 0 to ", shape.topics - 1,
                      ", got ", topic);
    }
    detail::Adaptor<R>::check(shape);
  }

 private:
  template <class Row>
  void mark(Row& mask) const {
    for (const Index topic : topics_) {
      mask[topic] = 1;
    }
  }

  std::vector<Index> topics_;
};

}  // namespace kedge
