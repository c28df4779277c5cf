#pragma once

#include <memory>
#include <string>
#include <utility>

#include "kedge/regularizers/adaptor.hpp"

namespace kedge {

/// This adaptor limits a regularizer of Phi to one modality.
///
///     kedge::OnModality(kedge::SparsePhi{.tau = 0.5}, "labels")
///
/// The regularizer sees the other words' Phi and counts as zeros, and word ids stay as they are. Put `Relative` inside
/// this adaptor, so that it measures against this modality's tokens.
template <class R>
class OnModality : public detail::Adaptor<R> {
 public:
  /// Wraps `inner`. Throws if `inner` has a term for Theta, or if the name of the modality is empty.
  OnModality(R inner, std::string modality) : detail::Adaptor<R>(std::move(inner)), modality_(std::move(modality)) {
    static_assert(PhiRegularizer<R, float> || PhiRegularizer<R, double>,
                  "OnModality needs a regularizer with add_phi_term(PhiBlock<Scalar>&) const");
    detail::require(!roles().theta, "OnModality cannot adapt a regularizer of Theta, which all modalities share");
    detail::require(!modality_.empty(), "OnModality needs the name of a modality");
  }

  /// Returns the function that adds the inner regularizer's term to the modality's words in each block.
  template <Real Scalar>
    requires PhiRegularizer<R, Scalar>
  [[nodiscard]] detail::PhiTerm<Scalar> prepare_phi_term(PhiBlock<Scalar>& whole) const {
    const auto seen = std::make_shared<const Seen<Scalar>>(*this, whole);
    PhiBlock<Scalar> masked_whole = seen->block(whole, whole.term);
    return [seen, add = detail::phi_term_of(this->inner(), masked_whole)](PhiBlock<Scalar>& block) {
      detail::PaddedMatrix<Scalar> term(block.term.rows(), block.term.cols());
      PhiBlock<Scalar> masked_block = seen->block(block, term.view());
      add(masked_block);
      const detail::ModalityIds modality_of = modality_ids_of(block.vocabulary);
      for (Index i = 0; i < term.rows(); ++i) {
        if (modality_of[block.first_word + i] == seen->modality) {
          block.term.row(i) += term.row(i);
        }
      }
    };
  }

  /// Returns the inner regularizer's value, with the words of other modalities taken as zeros.
  template <Real Scalar>
    requires detail::HasValue<R, Scalar>
  [[nodiscard]] double value(const Snapshot<Scalar>& model) const {
    const detail::PaddedMatrix<Scalar> phi = masked<Scalar>(model.phi, model.vocabulary);
    return this->inner().value(Snapshot<Scalar>{phi.view(), model.theta, model.lengths, model.pass, model.vocabulary});
  }

  /// @cond LIBRARY_ONLY
  template <class Other>
  [[nodiscard]] OnModality<Other> around(Other other) const {
    return {std::move(other), modality_};
  }
  /// @endcond

  /// Returns the inner regularizer's roles, limited to the modality.
  [[nodiscard]] Roles roles() const {
    Roles roles = detail::Adaptor<R>::roles();
    std::erase_if(roles.replaces, [&](const auto& scope) { return scope.modality.value_or(modality_) != modality_; });
    for (Scope& scope : roles.replaces) {
      scope.modality = modality_;
    }
    return roles;
  }

  /// Throws if the model lacks the modality, or if the inner regularizer cannot serve the model.
  void check(const ModelShape& shape) const {
    static_cast<void>(shape.vocabulary.modality_index(modality_));
    detail::Adaptor<R>::check(shape);
  }

 private:
  /// What the inner regularizer sees in one pass.
  template <Real Scalar>
  struct Seen {
    Seen(const OnModality& owner, const PhiBlock<Scalar>& whole)
        : modality(whole.vocabulary.modality_index(owner.modality_)),
          phi(owner.masked<Scalar>(whole.all_phi, whole.vocabulary)),
          counts(owner.masked<Scalar>(whole.counts, whole.vocabulary)),
          topic_counts(sum_of_rows(counts)) {}

    [[nodiscard]] PhiBlock<Scalar> block(const PhiBlock<Scalar>& outer, const BlockView<Scalar>& term) const {
      const detail::Range words{outer.first_word, outer.first_word + outer.phi.rows()};
      return {term,        phi.view(words), counts.view(words), phi.view(), topic_counts.row(0),
              words.begin, outer.pass,      outer.vocabulary};
    }

    Index modality;
    detail::PaddedMatrix<Scalar> phi;
    detail::PaddedMatrix<Scalar> counts;
    detail::PaddedMatrix<Scalar> topic_counts;
  };

  template <Real Scalar>
  static detail::Row<double> sum_of_rows(const detail::PaddedMatrix<Scalar>& matrix) {
    detail::Row<double> sum = detail::Row<double>::Zero(matrix.cols());
    for (Index w = 0; w < matrix.rows(); ++w) {
      sum += matrix.row(w).template cast<double>();
    }
    return sum;
  }

  template <Real Scalar>
  [[nodiscard]] detail::PaddedMatrix<Scalar> masked(const BlockView<const Scalar>& rows,
                                                    const Vocabulary& vocabulary) const {
    detail::PaddedMatrix<Scalar> kept(rows.rows(), rows.cols());
    for (const Index word : detail::words_of_modality(vocabulary, rows.rows(), modality_)) {
      kept.row(word) = rows.row(word);
    }
    return kept;
  }

  std::string modality_;
};

}  // namespace kedge
