#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "kedge/anchors/embedding.hpp"
#include "kedge/corpus/blocks/word_sums.hpp"

namespace kedge {
namespace detail {

/// Y Y' + shift on every pair of words that co-occur with anything: Q after the rank and the sum are restored.
template <Real Scalar>
struct Factored {
  Factored(const Execution& execution, const Eigenpairs<Scalar>& pairs, const Eigen::VectorXd& probabilities)
      : y(pairs.images), is_used(1, y.rows()) {
    for (Index w = 0; w < y.rows(); ++w) {
      is_used(0, w) = probabilities[w] > 0 ? 1 : 0;
    }
    std::vector<Scalar> scales(to_size(y.cols()));
    for (Index k = 0; k < y.cols(); ++k) {
      at(scales, k) = static_cast<Scalar>(1 / std::sqrt(pairs.values[k]));
    }
    scale_columns(execution, y, scales);
    restore_sum(0);
  }

  /// `others` is the sum of what is added to Y Y' besides the shift.
  void restore_sum(double others) {
    const double used = std::accumulate(is_used.data(), is_used.data() + y.rows(), 0.0);
    const PaddedMatrix<double> sum = used_sum(y);
    const double of_products = std::inner_product(sum.data(), sum.data() + sum.cols(), sum.data(), 0.0);
    shift = static_cast<Scalar>((1 - of_products - others) / (used * used));
  }

  /// The sum of the used words' rows.
  [[nodiscard]] PaddedMatrix<double> used_sum(const PaddedMatrix<Scalar>& x) const {
    PaddedMatrix<double> sum(1, x.cols());
    for (Index w = 0; w < x.rows(); ++w) {
      for (Index k = 0; k < x.cols(); ++k) {
        sum(0, k) += static_cast<double>(is_used(0, w) * x(w, k));
      }
    }
    return sum;
  }

  /// Adds the shift to row w of `matrix` = Y Y', and sets what is then negative to zero.
  void shift_and_cut(Kernels kernels, Index w, PaddedMatrix<Scalar>& matrix) const {
    add_multiple(kernels, shift * is_used(0, w), is_used.data(), matrix.stride(), matrix.data(w));
    keep_positive_part(kernels, matrix.stride(), matrix.data(w));
  }

  PaddedMatrix<Scalar> y;
  /// One row, of 1 or 0 for each word.
  PaddedMatrix<Scalar> is_used;
  Scalar shift = 0;
};

/// Y Y' + E + shift, where the sparse E cancels the negative entries of Y Y' in the rows and columns of the largest
/// rows of Y, which is where nearly all their weight is. E is F + F', and F has entries only in those columns.
template <Real Scalar>
class CorrectedOperator {
 public:
  CorrectedOperator(const Execution& execution, Factored<Scalar> factored)
      : execution_(execution), factored_(std::move(factored)), half_(corrections()), blocks_(Corpus<Scalar>(half_)) {
    factored_.restore_sum(2 * half_.tokens());
  }

  void operator()(const PaddedMatrix<Scalar>& x, PaddedMatrix<Scalar>& out) const {
    PaddedMatrix<Scalar> transposed_part(x.rows(), x.cols());
    WordSums<Scalar> sums(execution_, blocks_, transposed_part);
    blocks_.for_each_block(
        [&](const Block<Scalar>& block) { sums.add(block, PaddedMatrix<Scalar>(x.view(block.documents()))); });
    sums.finish();

    multiply(execution_, factored_.y, PaddedMatrix<Scalar>(inner_products(execution_, factored_.y, x)), out);
    const PaddedMatrix<Scalar> used_sum(factored_.used_sum(x).view());
    parallel_for(execution_, out.row_ranges(), [&](Range words) {
      for (Index w = words.begin; w < words.end; ++w) {
        const Document<Scalar> row = half_.document(w);
        add_rows<Scalar>(execution_.kernels, {x, row.words}, row.counts.data(), out.data(w));
        add_multiple(execution_.kernels, Scalar{1}, transposed_part.data(w), out.stride(), out.data(w));
        const Scalar shift = factored_.shift * factored_.is_used(0, w);
        add_multiple(execution_.kernels, shift, used_sum.data(), out.stride(), out.data(w));
      }
    });
  }

  /// Replaces them with the row sums. Where negative entries are left uncorrected and outweigh the rest, a word keeps
  /// its first probability.
  void update_probabilities(Eigen::VectorXd& probabilities) const {
    PaddedMatrix<Scalar> sums(probabilities.size(), 1);
    (*this)(PaddedMatrix<Scalar>::constant(sums.rows(), 1, 1), sums);
    for (Index w = 0; w < sums.rows(); ++w) {
      if (sums(w, 0) > 0 && probabilities[w] > 0) {
        probabilities[w] = static_cast<double>(sums(w, 0));
      }
    }
    probabilities /= probabilities.sum();
  }

 private:
  /// In increasing order.
  [[nodiscard]] std::vector<Index> largest_rows() const {
    const PaddedMatrix<Scalar>& y = factored_.y;
    std::vector<Scalar> norms(to_size(y.rows()));
    for (Index w = 0; w < y.rows(); ++w) {
      at(norms, w) = dot_product(execution_.kernels, y.data(w), y.data(w), y.stride());
    }
    std::vector<Index> rows =
        top_ids(ids_in({0, y.rows()}), 10 * y.cols() + 1000, [&](Index w) { return at(norms, w); });
    std::ranges::sort(rows);
    return rows;
  }

  [[nodiscard]] Counts<Scalar> corrections() const {
    const PaddedMatrix<Scalar>& y = factored_.y;
    const std::vector<Index> largest = largest_rows();
    require_memory(execution_, 2 * PaddedMatrix<Scalar>::bytes(y.rows(), std::ssize(largest)), "rectifying ", y.rows(),
                   " words at rank ", y.cols());
    const PaddedMatrix<Scalar> columns = pick_rows(y, largest).transposed();
    const Ranges tasks = y.row_ranges();
    std::vector<Counts<Scalar>> parts(tasks.size());
    parallel_for(execution_, std::ssize(tasks), [&](Index task) {
      const Range words = at(tasks, task);
      PaddedMatrix<Scalar> products(words.size(), columns.cols());
      multiply_rows(execution_.kernels, PaddedMatrix<Scalar>(y.view(words)), columns, {0, words.size()}, products);
      CountsBuilder<Scalar> builder(y.rows());
      for (Index i = 0; i < products.rows(); ++i) {
        // Between two of the largest rows, F and F' give half each.
        const double share = std::ranges::binary_search(largest, words.begin + i) ? 0.5 : 1;
        for (Index j = 0; j < products.cols(); ++j) {
          if (const double lack = -share * static_cast<double>(products.data(i)[j]); lack >= min_count) {
            builder.add(at(largest, j), lack);
          }
        }
        builder.end_document();
      }
      at(parts, task) = std::move(builder).finish();
    });
    return CountsBuilder<Scalar>::stack(parts);
  }

  Execution execution_;
  Factored<Scalar> factored_;
  Counts<Scalar> half_;
  Collection<Scalar> blocks_;
};

template <Real Scalar>
Eigenpairs<Scalar> first_projection(const Operator<Scalar>& q, Index rank, const RectifyOptions& options) {
  require_at_least("rounds", options.rounds, 1);
  require_at_least("subspace_rounds", options.subspace_rounds, 1);
  return leading_eigenpairs(q, rank, options.projection);
}

}  // namespace detail

template <Real Scalar>
LowRankCooccurrence<Scalar> rectify(const Cooccurrence<Scalar>& q, Index rank, const RectifyOptions& options) {
  const detail::Operator<Scalar>& source = operator_of(q);
  detail::Eigenpairs<Scalar> pairs = detail::first_projection(source, rank, options);
  detail::WordStatistics statistics = source.statistics;
  for (int round = 1; round <= options.rounds; ++round) {
    const detail::CorrectedOperator<Scalar> corrected(source.execution,
                                                      {source.execution, pairs, statistics.probabilities});
    pairs = detail::top_eigenpairs(source.execution, corrected, std::move(pairs.basis), rank, options.subspace_rounds);
    if (round == options.rounds) {
      corrected.update_probabilities(statistics.probabilities);
    }
  }
  return detail::embed(source.execution, std::move(statistics), std::move(pairs));
}

template <Real Scalar>
Cooccurrence<Scalar> rectify_dense(const Cooccurrence<Scalar>& q, Index rank, const RectifyOptions& options) {
  const detail::Operator<Scalar>& source = operator_of(q);
  const Execution& execution = source.execution;
  detail::require_memory(execution, detail::PaddedMatrix<Scalar>::bytes(q.words(), q.words()), "a dense Q for ",
                         q.words(), " words");
  detail::Eigenpairs<Scalar> pairs = detail::first_projection(source, rank, options);
  detail::PaddedMatrix<Scalar> matrix(q.words(), q.words());
  const auto apply = [&](const auto& x, auto& out) { detail::multiply(execution, matrix, x, out); };
  for (int round = 1; round <= options.rounds; ++round) {
    const detail::Factored<Scalar> factored(execution, pairs, source.statistics.probabilities);
    detail::multiply(execution, factored.y, factored.y.transposed(), matrix);
    detail::parallel_for(execution, matrix.row_ranges(), [&](detail::Range words) {
      for (Index w = words.begin; w < words.end; ++w) {
        factored.shift_and_cut(execution.kernels, w, matrix);
      }
    });
    if (round < options.rounds) {
      pairs = detail::top_eigenpairs(execution, apply, std::move(pairs.basis), rank, options.subspace_rounds);
    }
  }
  return Cooccurrence<Scalar>(detail::dense_operator(execution, std::move(matrix), source.statistics.frequencies));
}

}  // namespace kedge
