#pragma once

#include <memory>
#include <utility>

#include "kedge/anchors/options.hpp"
#include "kedge/core/execution.hpp"
#include "kedge/corpus/training_documents.hpp"

namespace kedge {
namespace detail {

template <Real Scalar>
struct Operator;

}  // namespace detail

/// These options say how a `Cooccurrence` is made.
struct CooccurrenceOptions {
  /// Whether a long document counts for more than a short one.
  Weighting weighting = Weighting::length;
  /// The threads, vector kernels and memory limit. Every later stage that is given this Q runs with
  /// them too.
  Execution execution{};
};

/// The matrix Q of how often words occur together, which is the first stage of finding anchors. Q is words x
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
      : Cooccurrence(from_counts(detail::to_stored<Scalar>(std::forward<Input>(documents)), options)) {}

  /// @cond LIBRARY_ONLY
  explicit Cooccurrence(detail::Operator<Scalar> q);
  /// @endcond

  /// Takes a copy of your own Q, and scales it to sum 1. The matrix must be square, symmetric and non-negative.
  template <class Derived>
  static Cooccurrence from_matrix(const Eigen::MatrixBase<Derived>& q, const Execution& execution = {}) {
    return from_dense(q.template cast<Scalar>(), execution);
  }

  /// Returns the number of rows of Q, which is also its number of columns.
  [[nodiscard]] Index words() const;

  /// Returns p(word) for each word, which is the sum of its row of Q.
  [[nodiscard]] Eigen::VectorXd word_probabilities() const;

  /// Returns the product of Q and `x`, which has a row for each word.
  template <class Derived>
  [[nodiscard]] Matrix<Scalar> operator*(const Eigen::MatrixBase<Derived>& x) const {
    return times(x.template cast<Scalar>());
  }

  /// Forms Q itself, for small vocabularies. Throws if the matrix is past the memory limit.
  [[nodiscard]] Matrix<Scalar> dense() const;

  /// @cond LIBRARY_ONLY
  friend const detail::Operator<Scalar>& operator_of(const Cooccurrence& q) { return *q.operator_; }
  /// @endcond

 private:
  [[nodiscard]] Matrix<Scalar> times(const Matrix<Scalar>& x) const;

  static Cooccurrence from_counts(detail::CorpusRef<Scalar> documents, const CooccurrenceOptions& options);

  static Cooccurrence from_dense(const Matrix<Scalar>& q, const Execution& execution);

  std::shared_ptr<const detail::Operator<Scalar>> operator_;
};

/// Documents in double give a Q in double, and any others give a Q in float.
template <TrainingDocuments Input>
Cooccurrence(Input&&, const CooccurrenceOptions& = {}) -> Cooccurrence<detail::ScalarOf<Input>>;

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/anchors/impl/cooccurrence.hpp"
#endif
