#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "kedge/anchors/embedding.hpp"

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

  /// Adds the shift to row w of `matrix` = Y Y', and then `strength` times what is lacking to zero.
  void shift_and_correct(Kernels kernels, Index w, Scalar strength, PaddedMatrix<Scalar>& matrix) const {
    add_multiple(kernels, shift * is_used(0, w), is_used.data(), matrix.stride(), matrix.data(w));
    matrix.row(w) -= strength * matrix.row(w).min(0);
  }

  PaddedMatrix<Scalar> y;
  /// One row, of 1 or 0 for each word.
  PaddedMatrix<Scalar> is_used;
  Scalar shift = 0;
};

/// How many times a negative entry gets what it lacks. Few stay negative, and the next projection keeps little of a
/// change to few, so later rounds overshoot, and do the work of several. The last only cuts them off.
template <Real Scalar>
Scalar strength_in(int round, const RectifyOptions& options) {
  return round < options.rounds ? std::clamp<Scalar>(static_cast<Scalar>(round) / 2, 1, 8) : 1;
}

/// Y Y' + E + shift, where the sparse E is `strength` times what the negative entries of Y Y' lack, in the rows and
/// columns of the largest rows of Y. Nearly all their weight is there. E is F + F', and F has entries only in those
/// columns.
template <Real Scalar>
class CorrectedOperator {
 public:
  CorrectedOperator(const Execution& execution, Factored<Scalar> factored, Scalar strength)
      : execution_(execution),
        factored_(std::move(factored)),
        largest_(largest_rows()),
        tasks_(split_evenly(factored_.y.rows(), task_words)),
        parts_(tasks_.size()) {
    require_memory(execution_, PaddedMatrix<Scalar>::bytes(factored_.y.rows(), std::ssize(largest_)), "rectifying ",
                   factored_.y.rows(), " words at rank ", factored_.y.cols());
    const PaddedMatrix<Scalar> columns = pick_rows(factored_.y, largest_).transposed();
    factored_.restore_sum(2 * parallel_sum(execution_, tasks_, 0.0, [&](Range words) {
                            Part& part = at(parts_, words.begin / task_words) = part_of(words, columns, strength);
                            return std::accumulate(part.entries.begin(), part.entries.end(), 0.0);
                          }));
  }

  void operator()(const PaddedMatrix<Scalar>& x, PaddedMatrix<Scalar>& out) const {
    multiply(execution_, factored_.y, PaddedMatrix<Scalar>(inner_products(execution_, factored_.y, x)), out);
    const PaddedMatrix<Scalar> used_sum(factored_.used_sum(x).view());
    const PaddedMatrix<Scalar> x_of_largest = pick_rows(x, largest_);
    const Kernels kernels = execution_.kernels;
    std::vector<PaddedMatrix<Scalar>> transposed(parts_.size());
    parallel_for(execution_, tasks_, [&](Range words) {
      const Part& part = at(parts_, words.begin / task_words);
      auto& sums = at(transposed, words.begin / task_words) = {std::ssize(largest_), x.cols()};
      const PickedRows<Scalar> rows = PickedRows<Scalar>(x_of_largest, part.columns).cached();
      for (Index w = words.begin, first = 0; w < words.end; first = at(part.ends, w++ - words.begin)) {
        const Index last = at(part.ends, w - words.begin);
        add_rows(kernels, rows.part(first, last), part.entries.data() + first, out.data(w));
        add_multiple(kernels, factored_.shift * factored_.is_used(0, w), used_sum.data(), x.stride(), out.data(w));
        for (Index i = first; i < last; ++i) {
          add_multiple(kernels, at(part.entries, i), x.data(w), x.stride(), sums.data(at(part.columns, i)));
        }
      }
    });
    for (const PaddedMatrix<Scalar>& sums : transposed) {
      for (Index j = 0; j < sums.rows(); ++j) {
        add_multiple(kernels, Scalar{1}, sums.data(j), x.stride(), out.data(at(largest_, j)));
      }
    }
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
  static constexpr Index task_words = 1536;

  /// The rows of F of one task. Columns are numbered among the largest rows.
  struct Part {
    std::vector<std::int32_t> columns;
    std::vector<Scalar> entries;
    std::vector<Index> ends;
  };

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

  [[nodiscard]] Part part_of(Range words, const PaddedMatrix<Scalar>& columns, Scalar strength) const {
    constexpr Index run = 48;
    Part part;
    PaddedMatrix<Scalar> products(run, columns.cols());
    for (Index w = words.begin; w < words.end; ++w) {
      const Index row = (w - words.begin) % run;
      if (row == 0) {
        const PaddedMatrix<Scalar> left(factored_.y.view({w, std::min(w + run, words.end)}));
        multiply_rows(execution_.kernels, left, columns, {0, left.rows()}, products);
      }
      // Between two of the largest rows, F and F' give half each.
      const Scalar factor = std::ranges::binary_search(largest_, w) ? -strength / 2 : -strength;
      for_each_negative(products.data(row), products.stride(), [&](Index j) {
        part.columns.push_back(static_cast<std::int32_t>(j));
        part.entries.push_back(factor * products(row, j));
      });
      part.ends.push_back(std::ssize(part.entries));
    }
    return part;
  }

  /// Most cache lines have none, which their sign bits show at once.
  template <class Visit>
  static void for_each_negative(const Scalar* row, Index width, const Visit& visit) {
    using Bits = typename Simd<Scalar, 1>::Bit;
    for (Index first = 0; first < width; first += PaddedMatrix<Scalar>::line) {
      Bits any = 0;
      for (Index j = 0; j < PaddedMatrix<Scalar>::line; ++j) {
        any |= std::bit_cast<Bits>(row[first + j]);
      }
      unsigned signs = 0;
      for (Index j = 0; any < 0 && j < PaddedMatrix<Scalar>::line; ++j) {
        signs |= static_cast<unsigned>(row[first + j] < 0) << to_size(j);
      }
      for (; signs != 0; signs &= signs - 1) {
        visit(first + std::countr_zero(signs));
      }
    }
  }

  Execution execution_;
  Factored<Scalar> factored_;
  std::vector<Index> largest_;
  Ranges tasks_;
  std::vector<Part> parts_;
};

template <Real Scalar>
Eigenpairs<Scalar> first_projection(const Operator<Scalar>& q, Index rank, const RectifyOptions& options) {
  require_at_least("rounds", options.rounds, 1);
  require_at_least("subspace_rounds", options.subspace_rounds, 1);
  return leading_eigenpairs(q, rank, options.projection);
}

/// The images are a round ahead of the basis that gave them, so the search starts from those.
template <Real Scalar>
Eigenpairs<Scalar> next_projection(const Execution& execution, Multiply<Scalar> apply, const Eigenpairs<Scalar>& last,
                                   const RectifyOptions& options) {
  PaddedMatrix<Scalar> basis(last.images.rows(), last.images.cols());
  orthonormalise(execution, last.images, basis);
  return top_eigenpairs(execution, apply, std::move(basis), last.images.cols(), options.subspace_rounds - 1);
}

}  // namespace detail

template <Real Scalar>
LowRankCooccurrence<Scalar> rectify(const Cooccurrence<Scalar>& q, Index rank, const RectifyOptions& options) {
  const detail::Operator<Scalar>& source = operator_of(q);
  detail::Eigenpairs<Scalar> pairs = detail::first_projection(source, rank, options);
  detail::WordStatistics statistics = source.statistics;
  for (int round = 1; round <= options.rounds; ++round) {
    const detail::CorrectedOperator<Scalar> corrected(source.execution,
                                                      {source.execution, pairs, statistics.probabilities},
                                                      detail::strength_in<Scalar>(round, options));
    pairs = detail::next_projection(source.execution, corrected, pairs, options);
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
        factored.shift_and_correct(execution.kernels, w, detail::strength_in<Scalar>(round, options), matrix);
      }
    });
    if (round < options.rounds) {
      pairs = detail::next_projection(execution, apply, pairs, options);
    }
  }
  return Cooccurrence<Scalar>(detail::dense_operator(execution, std::move(matrix), source.statistics.frequencies));
}

}  // namespace kedge
