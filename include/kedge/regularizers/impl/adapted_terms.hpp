#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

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

/// What `inner` adds for `block`, in a matrix of its own.
template <Real Scalar>
PaddedMatrix<Scalar> term_apart(const PhiTerm<Scalar>& inner, const PhiBlock<Scalar>& block) {
  PaddedMatrix<Scalar> term(block.term.rows(), block.term.cols());
  PhiBlock<Scalar> apart{term.view(),      block.phi,  block.counts,     block.all_phi,      block.topic_counts,
                         block.first_word, block.pass, block.vocabulary, block.hidden_tokens};
  inner(apart);
  return term;
}

template <Real Scalar>
PhiTerm<Scalar> scaled_by_topic(PhiTerm<Scalar> inner, Row<Scalar> factors) {
  return [inner = std::move(inner), factors = std::move(factors)](PhiBlock<Scalar>& block) {
    const PaddedMatrix<Scalar> term = term_apart(inner, block);
    for (Index i = 0; i < term.rows(); ++i) {
      // A hidden topic's term may be 0 / 0.
      block.term.row(i) += (factors != 0).select(factors * term.row(i), Scalar{0});
    }
  };
}

/// What `inner` adds for `row`, in a row of its own.
template <Real Scalar>
RowView<const Scalar> theta_term_of(InnerOnTheta<Scalar> inner, const ThetaRow<Scalar>& row, ScratchRow<Scalar>& term) {
  ThetaRow<Scalar> apart{term.view(),  row.theta, row.counts, row.all_theta,    row.topic_counts,
                         row.document, row.pass,  row.step,   row.hidden_tokens};
  inner(apart);
  return term.read();
}

template <Real Scalar>
void add_scaled_term(InnerOnTheta<Scalar> inner, Scalar factor, ThetaRow<Scalar>& row) {
  ScratchRow<Scalar> term(row.term.size());
  row.term += factor * theta_term_of(inner, row, term);
}

template <Real Scalar>
PhiTerm<Scalar> relative_term(PhiTerm<Scalar> term, double tau, double gamma, PhiBlock<Scalar>& whole) {
  whole.term.setZero();
  term(whole);
  Row<double> sizes = Row<double>::Zero(whole.term.cols());
  for (Index w = 0; w < whole.term.rows(); ++w) {
    // A word without tokens, as those outside `OnModality` are, has nothing to lose or to be measured against.
    if (whole.counts.row(w).abs().sum() > 0) {
      sizes += whole.term.row(w).abs().template cast<double>();
    }
  }

  const Row<double> tokens = whole.topic_counts.template cast<double>();
  const auto ratio = [](double counts, double size) {
    return size > static_cast<double>(least_probability<Scalar>) * counts ? counts / size : 0;
  };
  const Row<double> factors = gamma * tokens.binaryExpr(sizes, ratio) +
                              (1 - gamma) * ratio(tokens.sum() + static_cast<double>(whole.hidden_tokens), sizes.sum());
  return scaled_by_topic<Scalar>(std::move(term), (tau * factors).template cast<Scalar>());
}

/// Sets these topics of a row of zeros to 1.
template <class Mask>
Mask marked(Mask mask, std::span<const Index> topics) {
  for (const Index topic : topics) {
    mask[topic] = 1;
  }
  return mask;
}

template <class View, class Mask>
auto tokens_outside(const View& view, const Mask& mask) {
  return view.hidden_tokens + ((1 - mask) * view.topic_counts).sum();
}

template <Real Scalar>
PaddedMatrix<Scalar> only_topics(const BlockView<const Scalar>& rows, std::span<const Index> topics) {
  const auto mask = marked<Row<Scalar>>(Row<Scalar>::Zero(rows.cols()), topics);
  return PaddedMatrix<Scalar>(rows.rowwise() * mask);
}

/// What the regularizer inside an adaptor sees in one pass.
template <Real Scalar>
struct MaskedPhi {
  [[nodiscard]] PhiBlock<Scalar> block(const PhiBlock<Scalar>& outer, const BlockView<Scalar>& term) const {
    const Range words{outer.first_word, outer.first_word + outer.phi.rows()};
    return {term,        phi.view(words), counts.view(words), phi.view(),   topic_counts.row(0),
            words.begin, outer.pass,      outer.vocabulary,   hidden_tokens};
  }

  PaddedMatrix<Scalar> phi;
  PaddedMatrix<Scalar> counts;
  PaddedMatrix<Scalar> topic_counts;
  Scalar hidden_tokens = 0;
};

template <Real Scalar>
PhiTerm<Scalar> term_under(InnerOnPhi<Scalar> inner, MaskedPhi<Scalar> masked, PhiBlock<Scalar>& whole) {
  const auto seen = std::make_shared<const MaskedPhi<Scalar>>(std::move(masked));
  PhiBlock<Scalar> masked_whole = seen->block(whole, whole.term);
  return [seen, add = inner(masked_whole)](PhiBlock<Scalar>& block) {
    PhiBlock<Scalar> masked_block = seen->block(block, block.term);
    add(masked_block);
  };
}

template <Real Scalar>
PhiTerm<Scalar> term_on_topics(InnerOnPhi<Scalar> inner, std::span<const Index> topics, PhiBlock<Scalar>& whole) {
  const auto mask = marked<Row<Scalar>>(Row<Scalar>::Zero(whole.phi.cols()), topics);
  MaskedPhi<Scalar> masked{only_topics<Scalar>(whole.all_phi, topics), only_topics<Scalar>(whole.counts, topics),
                           PaddedMatrix<Scalar>(whole.topic_counts * mask), tokens_outside(whole, mask)};
  return scaled_by_topic(term_under(inner, std::move(masked), whole), mask);
}

template <Real Scalar>
void add_term_on_topics(InnerOnTheta<Scalar> inner, std::span<const Index> topics, ThetaRow<Scalar>& row) {
  const Index size = row.theta.size();
  ScratchRow<Scalar> flags(size);
  const auto mask = marked(flags.view(), topics);
  const auto masked = [&](ScratchRow<Scalar>& scratch, const RowView<const Scalar>& whole) {
    scratch.view() = mask * whole;
    return scratch.read();
  };
  ScratchRow<Scalar> theta(size);
  ScratchRow<Scalar> counts(size);
  ScratchRow<Scalar> totals(size);
  ScratchRow<Scalar> term(size);
  const ThetaRow<Scalar> within{row.term,
                                masked(theta, row.theta),
                                masked(counts, row.counts),
                                row.all_theta,
                                masked(totals, row.topic_counts),
                                row.document,
                                row.pass,
                                row.step,
                                tokens_outside(row, mask)};
  row.term += (mask != 0).select(theta_term_of(inner, within, term), Scalar{0});
}

template <Real Scalar>
PaddedMatrix<Scalar> only_modality(const BlockView<const Scalar>& rows, const Vocabulary& vocabulary,
                                   std::string_view modality) {
  PaddedMatrix<Scalar> kept(rows.rows(), rows.cols());
  for (const Index word : words_of_modality(vocabulary, rows.rows(), modality)) {
    kept.row(word) = rows.row(word);
  }
  return kept;
}

template <Real Scalar>
PhiTerm<Scalar> term_on_modality(InnerOnPhi<Scalar> inner, std::string_view modality, PhiBlock<Scalar>& whole) {
  MaskedPhi<Scalar> masked{only_modality<Scalar>(whole.all_phi, whole.vocabulary, modality),
                           only_modality<Scalar>(whole.counts, whole.vocabulary, modality),
                           {}};
  Row<double> totals = Row<double>::Zero(masked.counts.cols());
  for (Index w = 0; w < masked.counts.rows(); ++w) {
    totals += masked.counts.row(w).template cast<double>();
  }
  masked.topic_counts = PaddedMatrix<Scalar>(totals);
  return [own = whole.vocabulary.modality_index(modality),
          add = term_under(inner, std::move(masked), whole)](PhiBlock<Scalar>& block) {
    const PaddedMatrix<Scalar> term = term_apart(add, block);
    const ModalityIds modality_of = modality_ids_of(block.vocabulary);
    for (Index i = 0; i < term.rows(); ++i) {
      if (modality_of[block.first_word + i] == own) {
        block.term.row(i) += term.row(i);
      }
    }
  };
}

}  // namespace kedge::detail
