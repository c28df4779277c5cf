#pragma once

#include <algorithm>
#include <memory>
#include <utility>

#include "kedge/anchors/counts_operator.hpp"
#include "kedge/anchors/operator.hpp"
#include "kedge/core/distributions.hpp"
#include "kedge/corpus/corpus.hpp"

namespace kedge {

/// These options say how a `Cooccurrence` is made.
struct CooccurrenceOptions {
  /// This says whether a long document counts for more than a short one.
  Weighting weighting = Weighting::length;
  /// This sets the threads, the vector kernels and the memory limit. Every later stage that is given this Q runs with
  /// them too.
  Execution execution{};
};

/// This is the matrix Q of how often words occur together, which is the first stage of finding anchors. Q is words x
/// words, and Q_uw is the probability that two different tokens of a document are u and w.
///
/// The matrix is never formed. A product with it costs O(nonzeros) for each column. The object is immutable, and copies
/// share their storage.
///
/// @include anchor_stages.cpp
template <Real Scalar = float>
class Cooccurrence {
 public:
  /// Makes Q from the main modality of some documents. Documents of fewer than two tokens are left out. Throws if that
  /// is all of them, or if a count is fractional. A matrix is borrowed or copied as `Counts` does it. Streamed
  /// documents are read from disk again for each product.
  template <TrainingDocuments Input>
  explicit Cooccurrence(Input&& documents, const CooccurrenceOptions& options = {})
      : Cooccurrence(from_counts(detail::to_collection<Scalar>(std::forward<Input>(documents)), options)) {}

  /// @cond LIBRARY_ONLY
  explicit Cooccurrence(detail::Operator<Scalar> q)
      : operator_(std::make_shared<const detail::Operator<Scalar>>(std::move(q))) {}
  /// @endcond

  /// Takes a copy of your own Q, and scales it to sum 1. The matrix must be square, symmetric and non-negative.
  template <class Derived>
  static Cooccurrence from_matrix(const Eigen::MatrixBase<Derived>& q, const Execution& execution = {}) {
    return Cooccurrence(from_dense(q.template cast<Scalar>(), detail::resolve(execution)));
  }

  /// Returns the number of rows of Q, which is also its number of columns.
  [[nodiscard]] Index words() const { return operator_->words(); }

  /// Returns p(word) for each word, which is the sum of its row of Q.
  [[nodiscard]] Eigen::VectorXd word_probabilities() const { return operator_->statistics.probabilities; }

  /// Returns the product of Q and `x`, which has a row for each word.
  template <class Derived>
  [[nodiscard]] Matrix<Scalar> operator*(const Eigen::MatrixBase<Derived>& x) const {
    detail::require(x.rows() == words(), "x must have a row for each of the ", words(), " words, got ", x.rows());
    detail::PaddedMatrix<Scalar> out(words(), x.cols());
    operator_->multiply(detail::PaddedMatrix<Scalar>(x), out);
    return out.unpadded();
  }

  /// Forms Q itself, for small vocabularies. Throws if the matrix is past the memory limit.
  [[nodiscard]] Matrix<Scalar> dense() const {
    detail::require_memory(operator_->execution, detail::PaddedMatrix<Scalar>::bytes(words(), words()),
                           "a dense Q for ", words(), " words");
    Matrix<Scalar> q(words(), words());
    for (const detail::Range batch : detail::split_evenly(words(), detail::column_batch)) {
      q.middleCols(batch.begin, batch.size()) = operator_->columns(detail::ids_in(batch)).view().matrix();
    }
    return q;
  }

  /// @cond LIBRARY_ONLY
  friend const detail::Operator<Scalar>& operator_of(const Cooccurrence& q) { return *q.operator_; }
  /// @endcond

 private:
  static detail::Operator<Scalar> from_counts(const detail::Collection<Scalar>& corpus,
                                              const CooccurrenceOptions& options) {
    const Execution execution = detail::resolve(options.execution);
    detail::require(corpus.census().fractional_counts == 0,
                    "co-occurrence needs whole counts, but some are fractional; round them up, as fit does");
    return detail::counts_operator(
        execution, whole_counts_of(corpus, detail::is_in_main_modality(corpus.vocabulary(), corpus.words())),
        options.weighting);
  }

  static detail::Operator<Scalar> from_dense(const Matrix<Scalar>& q, const Execution& execution) {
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
    return detail::dense_operator(execution, detail::PaddedMatrix<Scalar>(q), {});
  }

  std::shared_ptr<const detail::Operator<Scalar>> operator_;
};

/// Documents in double give a Q in double, and any others give a Q in float.
template <TrainingDocuments Input>
Cooccurrence(Input&&, const CooccurrenceOptions& = {}) -> Cooccurrence<detail::ScalarOf<Input>>;

}  // namespace kedge
