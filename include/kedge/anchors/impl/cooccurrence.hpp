#pragma once

#include <algorithm>
#include <cmath>

#include "kedge/anchors/counts_operator.hpp"
#include "kedge/core/distributions.hpp"

namespace kedge {

template <Real Scalar>
Cooccurrence<Scalar>::Cooccurrence(detail::Operator<Scalar> q)
    : operator_(std::make_shared<const detail::Operator<Scalar>>(std::move(q))) {}

template <Real Scalar>
Index Cooccurrence<Scalar>::words() const {
  return operator_->words();
}

template <Real Scalar>
Eigen::VectorXd Cooccurrence<Scalar>::word_probabilities() const {
  return operator_->statistics.probabilities;
}

template <Real Scalar>
Matrix<Scalar> Cooccurrence<Scalar>::dense() const {
  detail::require_memory(operator_->execution, detail::PaddedMatrix<Scalar>::bytes(words(), words()), "a dense Q for ",
                         words(), " words");
  Matrix<Scalar> q(words(), words());
  for (const detail::Range batch : detail::split_evenly(words(), detail::column_batch)) {
    q.middleRows(batch.begin, batch.size()) = operator_->rows(detail::ids_in(batch)).view().template cast<Scalar>();
  }
  return q;
}

template <Real Scalar>
Matrix<Scalar> Cooccurrence<Scalar>::times(const Matrix<Scalar>& x) const {
  detail::require(x.rows() == words(), "x must have a row for each of the ", words(), " words, got ", x.rows());
  detail::PaddedMatrix<Scalar> out(words(), x.cols());
  operator_->multiply(detail::PaddedMatrix<Scalar>(x), out);
  return out.unpadded();
}

template <Real Scalar>
Cooccurrence<Scalar> Cooccurrence<Scalar>::from_counts(detail::CorpusRef<Scalar> documents,
                                                       const CooccurrenceOptions& options) {
  const detail::Collection<Scalar> corpus = collection_of(documents);
  const Execution execution = detail::resolve(options.execution);
  detail::require(corpus.census().fractional_counts == 0,
                  "co-occurrence needs whole counts, but some are fractional; round them up, as fit does");
  return Cooccurrence(detail::counts_operator(
      execution, whole_counts_of(corpus, detail::is_in_main_modality(corpus.vocabulary(), corpus.words())),
      options.weighting));
}

template <Real Scalar>
Cooccurrence<Scalar> Cooccurrence<Scalar>::from_dense(const Matrix<Scalar>& q, const Execution& execution) {
  detail::require(q.rows() == q.cols() && q.size() > 0, "Q must be square and not empty, got ", q.rows(), " x ",
                  q.cols());
  detail::require_non_negative("Q", q);
  const detail::Row<double> sums = detail::column_sums(q);
  for (Index u = 0; u < q.rows(); ++u) {
    for (Index w = 0; w < u; ++w) {
      detail::require(static_cast<double>(std::abs(q(u, w) - q(w, u))) <= 1e-5 * std::min(sums[u], sums[w]),
                      "Q must be symmetric, but Q(", u, ", ", w, ") is ", q(u, w), " and Q(", w, ", ", u, ") is ",
                      q(w, u), "; pass joint probabilities or counts, not normalised rows");
    }
  }
  return Cooccurrence(detail::dense_operator(detail::resolve(execution), detail::PaddedMatrix<Scalar>(q), {}));
}

}  // namespace kedge
