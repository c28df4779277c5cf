#pragma once

// Kernels over the rows of a padded matrix that a sparse vector picks: all that the E-step and the co-occurrence
// product do. Dense arguments (`x`, `sum`) are padded rows of the same width.
//
// Rows are read in strips whose width is a compile-time constant, so that sums stay in registers. A row of up to 128
// floats is one strip.

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "kedge/core/padded_matrix.hpp"
#include "kedge/core/simd/simd.hpp"

namespace kedge::detail {

template <Real Scalar>
struct PickedRows {
  /// `following` more ids lie in memory after `picks`. Their rows are wanted next, so kernels may fetch them early.
  PickedRows(const PaddedMatrix<Scalar>& matrix, std::span<const std::int32_t> picks, Index following = 0)
      : data(matrix.data()),
        width(matrix.stride()),
        ids(picks.data()),
        count(std::ssize(picks)),
        known(count + following) {}

  [[nodiscard]] KEDGE_INLINE const Scalar* row(Index i) const { return data + ids[i] * width; }

  /// Starts to fetch row i, which may be one of those that follow.
  template <class Simd>
  KEDGE_INLINE void fetch(Index i) const {
    for (Index k = 0; i < known && k < width; k += line_bytes / Index{sizeof(Scalar)}) {
      Simd::prefetch(row(i) + k);
    }
  }

  /// Says that the rows are in cache, so that kernels need not fetch them early.
  [[nodiscard]] PickedRows cached() const {
    PickedRows rows = *this;
    rows.known = 0;
    return rows;
  }

  /// Rows `first` up to `last`.
  [[nodiscard]] KEDGE_INLINE PickedRows part(Index first, Index last) const {
    PickedRows rows = *this;
    rows.ids += first;
    rows.count = std::min(last, count) - first;
    rows.known -= first;
    return rows;
  }

  const Scalar* data;
  Index width;
  const std::int32_t* ids;
  Index count;
  Index known;
};

/// How many rows ahead kernels fetch, and how far behind its dot product a row is added.
inline constexpr Index row_lead = 8;

/// `Lines` cache lines of each picked row, from column `col` on, and a sum of them.
template <class Simd, Real Scalar, std::size_t Lines>
class Strip {
 public:
  KEDGE_INLINE Strip(const PickedRows<Scalar>& rows, Index col) : rows_(rows), col_(col) { rows_.data += col; }

  [[nodiscard]] KEDGE_INLINE Index rows() const { return rows_.count; }

  KEDGE_INLINE void fetch_ahead_of(Index i) const {
    if (rows_.known <= 0) {
      return;
    }
    const Scalar* row = rows_.row(std::min(i + row_lead, rows_.known - 1));
    KEDGE_UNROLL
    for (std::size_t line = 0; line < Lines; ++line) {
      Simd::prefetch(row + line * (line_bytes / sizeof(Scalar)));
    }
  }

  /// A copy of x can stay in registers, where x itself might be changed by any store.
  KEDGE_INLINE void hold(const Scalar* x) {
    KEDGE_UNROLL
    for (std::size_t j = 0; j < vectors; ++j) {
      x_[j] = Simd::at(x + col_ + j * lanes);
    }
  }

  /// Row i . the held x.
  [[nodiscard]] KEDGE_INLINE Scalar dot(Index i) const {
    constexpr std::size_t chains = vectors > 8 ? 2 : 1;
    const Scalar* row = rows_.row(i);
    std::array<Vector, chains> parts{};
    KEDGE_UNROLL
    for (std::size_t j = 0; j < vectors; ++j) {
      parts[j % chains] += Simd::at(row + j * lanes) * x_[j];
    }
    if constexpr (chains == 2) {
      parts[0] += parts[1];
    }
    return Simd::sum(parts[0]);
  }

  KEDGE_INLINE void add(Index i, Scalar weight) {
    const Scalar* row = rows_.row(i);
    KEDGE_UNROLL
    for (std::size_t j = 0; j < vectors; ++j) {
      sums_[j] += weight * Simd::at(row + j * lanes);
    }
  }

  KEDGE_INLINE void add_sum_to(Scalar* sum) const {
    KEDGE_UNROLL
    for (std::size_t j = 0; j < vectors; ++j) {
      Simd::at(sum + col_ + j * lanes) += sums_[j];
    }
  }

 private:
  using Vector = typename Simd::Vector;
  static constexpr std::size_t lanes = Simd::lanes;
  static constexpr std::size_t vectors = Lines * line_bytes / sizeof(Vector);

  std::array<Vector, vectors> sums_{};
  std::array<Vector, vectors> x_{};
  PickedRows<Scalar> rows_;
  Index col_;
};

/// The lines in the widest strip: at most 8, and at most 16 vectors.
constexpr Index widest_strip(std::size_t vector_bytes) {
  return std::clamp<Index>(static_cast<Index>(vector_bytes) / 4, 1, 8);
}

/// The kernel that applies `Step` to each strip of the rows in turn.
template <class Step>
struct OverStrips {
  template <class Simd, Real Scalar, class... Arguments>
  KEDGE_INLINE static void run(const PickedRows<Scalar>* rows, Arguments... arguments) {
    constexpr Index line = line_bytes / sizeof(Scalar);
    constexpr Index widest = widest_strip(sizeof(typename Simd::Vector));
    for (Index col = 0; col < rows->width; col += widest * line) {
      run_strip<Simd, widest>(*rows, col, (rows->width - col) / line, arguments...);
    }
  }

 private:
  template <class Simd, Index Lines, Real Scalar, class... Arguments>
  KEDGE_INLINE static void run_strip(const PickedRows<Scalar>& rows, Index col, Index lines_left,
                                     Arguments... arguments) {
    if (lines_left >= Lines) {
      Strip<Simd, Scalar, to_size(Lines)> strip(rows, col);
      Step::apply(strip, arguments...);
    } else if constexpr (Lines > 1) {
      run_strip<Simd, Lines - 1>(rows, col, lines_left, arguments...);
    }
  }
};

template <Real Scalar>
KEDGE_INLINE Scalar safe_ratio(Scalar count, Scalar probability) {
  return probability >= least_probability<Scalar> ? count / probability : 0;
}

struct DotStep {
  template <class Strip, Real Scalar>
  KEDGE_INLINE static void apply(Strip& strip, const Scalar* x, Scalar* dots) {
    strip.hold(x);
    for (Index i = 0; i < strip.rows(); ++i) {
      strip.fetch_ahead_of(i);
      dots[i] += strip.dot(i);
    }
  }
};

struct AddStep {
  template <class Strip, Real Scalar>
  KEDGE_INLINE static void apply(Strip& strip, const Scalar* weights, Scalar* sum) {
    for (Index i = 0; i < strip.rows(); ++i) {
      strip.fetch_ahead_of(i);
      strip.add(i, weights[i]);
    }
    strip.add_sum_to(sum);
  }
};

/// For rows of one strip. A row is added well after its dot product began, so that nothing waits for the division.
struct RatioStep {
  template <class Strip, Real Scalar>
  KEDGE_INLINE static void apply(Strip& strip, const Scalar* counts, const Scalar* x, Scalar* dots, Scalar* ratios,
                                 Scalar* sum) {
    strip.hold(x);
    const Index lag = std::min(row_lead, strip.rows());
    for (Index i = 0; i < strip.rows() + lag; ++i) {
      if (i < strip.rows()) {
        strip.fetch_ahead_of(i);
        const Scalar dot = strip.dot(i);
        dots[i] = dot;
        ratios[i] = safe_ratio(counts[i], dot);
      }
      if (i >= lag) {
        strip.add(i - lag, ratios[i - lag]);
      }
    }
    strip.add_sum_to(sum);
  }
};

/// How many rows to take at a time where each has several strips: few enough to stay in the first-level cache.
inline constexpr Index wide_row_run = 32;

/// dots[i] = row i . x
template <Real Scalar>
void dot_rows(Kernels kernels, const PickedRows<Scalar>& rows, const Scalar* x, Scalar* dots) {
  std::fill_n(dots, rows.count, Scalar{0});
  dispatch<OverStrips<DotStep>, Scalar>(kernels, &rows, x, dots);
}

/// sum += weights[i] * row i, over all i
template <Real Scalar>
void add_rows(Kernels kernels, const PickedRows<Scalar>& rows, const Scalar* weights, Scalar* sum) {
  dispatch<OverStrips<AddStep>, Scalar>(kernels, &rows, weights, sum);
}

/// `dot_rows`, then `add_rows` with the weights ratios[i] = counts[i] / dots[i] (0 where the dot counts as zero),
/// while each row is still in cache. `sum` gains the gradient in x of the log-likelihood of `counts`.
template <Real Scalar>
void add_rows_by_ratio(Kernels kernels, const PickedRows<Scalar>& rows, const Scalar* counts, const Scalar* x,
                       Scalar* dots, Scalar* ratios, Scalar* sum) {
  if (rows.width * Index{sizeof(Scalar)} <= widest_strip(vector_bytes<Scalar>(kernels)) * line_bytes) {
    dispatch<OverStrips<RatioStep>, Scalar>(kernels, &rows, counts, x, dots, ratios, sum);
    return;
  }
  for (Index first = 0; first < rows.count; first += wide_row_run) {
    const PickedRows<Scalar> run = rows.part(first, first + wide_row_run);
    dot_rows(kernels, run, x, dots + first);
    for (Index i = first; i < first + run.count; ++i) {
      ratios[i] = safe_ratio(counts[i], dots[i]);
    }
    add_rows(kernels, run.cached(), ratios + first, sum);
  }
}

}  // namespace kedge::detail
