#pragma once

#include "kedge/core/modality_ids.hpp"
#include "kedge/core/padded_matrix.hpp"
#include "kedge/core/parallel.hpp"
#include "kedge/core/simd/vector_kernels.hpp"
#include "kedge/inference/document_em.hpp"

namespace kedge::detail {

/// Calls `update` on ranges of the matrix's rows in parallel, and returns the column sums of the updated matrix within
/// each modality, modalities x columns.
template <Real Scalar>
Matrix<double> update_and_sum(const Execution& execution, PaddedMatrix<Scalar>& matrix, ModalityIds modality_of,
                              FunctionRef<void(Range)> update) {
  const Matrix<double> zeros = Matrix<double>::Zero(modality_of.count, matrix.cols());
  return parallel_sum(execution, matrix.row_ranges(), zeros, [&](Range rows) {
    update(rows);
    PaddedMatrix<Scalar> sums(modality_of.count, matrix.cols());
    for (Index i = rows.begin; i < rows.end; ++i) {
      add_multiple(execution.kernels, Scalar{1}, matrix.data(i), sums.stride(), sums.data(modality_of[i]));
    }
    return Matrix<double>(sums.view().template cast<double>());
  });
}

/// Multiplies each column, within each modality, by its own factor.
template <Real Scalar>
void scale_columns(const Execution& execution, PaddedMatrix<Scalar>& matrix, ModalityIds modality_of,
                   const Matrix<double>& factors) {
  const PaddedMatrix<Scalar> padded(factors);
  parallel_for(execution, matrix.row_ranges(), [&](Range rows) {
    for (Index i = rows.begin; i < rows.end; ++i) {
      multiply_entries(execution.kernels, matrix.data(i), padded.data(modality_of[i]), matrix.stride(), matrix.data(i));
    }
  });
}

/// 1 / x, or 0 where x is too small to divide by.
template <Real Scalar>
Matrix<double> safe_inverse(const Matrix<double>& sums) {
  return sums.unaryExpr([](double x) { return x >= static_cast<double>(least_sum<Scalar>) ? 1 / x : 0.0; });
}

/// n_wt and n_t.
template <Real Scalar>
struct WordCounts {
  WordCounts() = default;
  WordCounts(Index words, Index topics) : by_word(words, topics), by_topic(Row<double>::Zero(topics)) {}

  /// Turns the E-step's gradient, held in `by_word`, into counts.
  void multiply_by(const Execution& execution, const PaddedMatrix<Scalar>& phi) {
    sweep(execution, [&](Range words, Scalar* sums) {
      multiply_and_sum(execution.kernels, by_word.data(words.begin), phi.data(words.begin), words.size(), phi.stride(),
                       sums);
    });
  }

  /// Sets n_t from n_wt.
  void sum_topics(const Execution& execution) {
    sweep(execution, [&](Range words, Scalar* sums) {
      for (Index w = words.begin; w < words.end; ++w) {
        add_multiple(execution.kernels, Scalar{1}, by_word.data(w), by_word.stride(), sums);
      }
    });
  }

  void scale_to(const Execution& execution, double tokens) {
    if (const double total = by_topic.sum(); total >= static_cast<double>(least_sum<Scalar>)) {
      by_topic = update_and_sum(execution, by_word, {}, [&](Range words) {
        for (Scalar& count : std::span(by_word.data(words.begin), by_word.data(words.end))) {
          count = count / static_cast<Scalar>(total) * static_cast<Scalar>(tokens);
        }
      });
    }
  }

  /// this = own_weight * this + other_weight * other
  void blend(const Execution& execution, double own_weight, const WordCounts& other, double other_weight) {
    parallel_for(execution, by_word.row_ranges(), [&](Range words) {
      for (Index w = words.begin; w < words.end; ++w) {
        by_word.row(w) *= static_cast<Scalar>(own_weight);
        add_multiple(execution.kernels, static_cast<Scalar>(other_weight), other.by_word.data(w), by_word.stride(),
                     by_word.data(w));
      }
    });
    for (Index t = 0; t < by_topic.size(); ++t) {
      by_topic[t] = own_weight * by_topic[t] + other_weight * other.by_topic[t];
    }
  }

  /// Thetaless training can make entries negative.
  PaddedMatrix<Scalar> by_word;
  Row<double> by_topic;

 private:
  /// `update(words, sums)` changes some rows, and adds them to `sums`.
  void sweep(const Execution& execution, FunctionRef<void(Range, Scalar*)> update) {
    by_topic =
        parallel_sum(execution, by_word.row_ranges(), Row<double>::Zero(by_word.cols()).eval(), [&](Range words) {
          PaddedMatrix<Scalar> sums(1, by_word.cols());
          update(words, sums.data());
          return Row<double>(sums.row(0).template cast<double>());
        });
  }
};

}  // namespace kedge::detail
