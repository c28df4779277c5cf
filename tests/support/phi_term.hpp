#pragma once

#include "kedge/regularizers/regularizers.hpp"
#include "support/testing.hpp"

namespace kedge::test {

/// Where a regularizer's term is taken.
struct PhiPoint {
  Dense phi;
  /// n_wt, and n_t as one row.
  Dense counts;
  Dense topic_counts;
  int pass;
  Vocabulary vocabulary;
};

/// What a list adds to Phi's counts, when it is called for three rows at a time.
Dense phi_term_of(const auto& list, const PhiPoint& point) {
  using Rows = detail::PaddedMatrix<double>;
  const Rows phi(point.phi);
  const Rows counts(point.counts);
  const Rows totals(point.topic_counts);
  Rows term(phi.rows(), phi.cols());
  const auto block = [&](detail::Range rows) {
    return PhiBlock<double>{term.view(rows), phi.view(rows), counts.view(rows), phi.view(),
                            totals.row(0),   rows.begin,     point.pass,        point.vocabulary};
  };
  PhiBlock<double> whole = block({0, phi.rows()});
  const auto add = list.prepare_phi_term(whole);
  term.view().setOnes();  // as if another regularizer had come first
  for (const detail::Range rows : detail::split_evenly(phi.rows(), 3)) {
    PhiBlock<double> part = block(rows);
    add(part);
  }
  return term.view() - 1;
}

}  // namespace kedge::test
