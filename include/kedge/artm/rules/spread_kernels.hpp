#pragma once

// The step of leave-out EM where a document has a share for every topic while it is worked on.

#include <algorithm>
#include <array>

#include "kedge/artm/rules/share_step.hpp"

namespace kedge::detail {

inline constexpr Index most_spread_topics = 256;

/// For shares that are not listed. It also adds them to `n_td`.
struct SpreadKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(ShareCode code, const SharedRun<Scalar>* given, Scalar* n_td) {
    const SharedRun<Scalar> run = *given;
    for (Index k = 0; k < code.width(); k += Simd::lanes) {
      typename Simd::Vector sum{};
      for (Index i = 0; i < run.words.count; ++i) {
        auto& shares = Simd::at(run.spread + i * code.width() + k);
        code.read<Simd, Scalar>(run.packed + i * code.units(), k, shares);
        sum += run.counts[i] * shares;
      }
      Simd::at(n_td + k) += sum;
    }
  }
};

struct PackKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(ShareCode code, const SharedRun<Scalar>* given) {
    const SharedRun<Scalar> run = *given;
    for (Index i = 0; i < run.words.count; ++i) {
      code.pack<Simd>(run.spread + i * code.width(), run.packed + i * code.units());
    }
  }
};

struct SpreadStepKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const ShareStep<Scalar>* given_step, const SharedRun<Scalar>* given_run) {
    const ShareStep<Scalar> step = *given_step;
    const SharedRun<Scalar> run = *given_run;
    for (Index first = 0; first < run.words.count;) {
      const Index size = step.group_size(run.words.count - first);
      if (size == most_together) {
        step_group<Simd, most_together>(step, run, first);
      } else if (size == 2) {
        step_group<Simd, 2>(step, run, first);
      } else {
        step_group<Simd, 1>(step, run, first);
      }
      first += size;
    }
  }

 private:
  template <class Simd, Index Size, Real Scalar>
  KEDGE_INLINE static void step_group(const ShareStep<Scalar>& step, const SharedRun<Scalar>& run, Index first) {
    using Vector = typename Simd::Vector;
    using Row = Places<Scalar, most_spread_topics / share_sets>;
    const Index width = step.code.width();
    const Scalar* counts = run.counts + first;
    Scalar* shares = run.spread + first * width;
    std::array<Row, to_size(Size)> next;  // NOLINT(*-member-init): written before it is read
    std::array<Scalar, to_size(Size)> factors{};

    for (Index i = 0; i < Size; ++i) {
      Scalar* p = at(next, i).at(0);
      at(factors, i) = step.pull * (step.word_share != 0 ? weigh<Simd, true>(step, run, first + i, p)
                                                         : weigh<Simd, false>(step, run, first + i, p));
    }
    std::array<Vector, to_size(Size)> sums{};
    for (Index k = 0; step.pull > 0 && k < width; k += Simd::lanes) {
      KEDGE_UNROLL
      for (Index i = 0; i < Size; ++i) {
        Vector& weight = Simd::at(at(next, i).at(k));
        weight -= at(factors, i) * Simd::at(shares + i * width + k);
        Simd::raise(weight, Vector{});
        at(sums, i) += weight;
      }
    }
    KEDGE_UNROLL
    for (Index i = 0; i < Size; ++i) {
      at(factors, i) = safe_ratio(Scalar{1}, step.pull > 0 ? Simd::sum(at(sums, i)) : run.left_out[first + i]);
    }
    for (Index k = 0; k < width; k += Simd::lanes) {
      Vector moves{};
      KEDGE_UNROLL
      for (Index i = 0; i < Size; ++i) {
        Vector& share = Simd::at(shares + i * width + k);
        const Vector anew = Simd::at(at(next, i).at(k)) * at(factors, i);
        moves += counts[i] * (anew - share);
        share = anew;
      }
      Simd::at(step.moved + k) += moves;
    }
  }

  /// Finds p and the two sums, and returns that of p.
  template <class Simd, bool LeavesWord, Real Scalar>
  KEDGE_INLINE static Scalar weigh(const ShareStep<Scalar>& step, const SharedRun<Scalar>& run, Index i, Scalar* p) {
    using Vector = typename Simd::Vector;
    const Index width = step.code.width();
    const Scalar count = run.counts[i];
    const Scalar* shares = run.spread + i * width;
    const Scalar* row = run.words.row(i);
    const Scalar* later_row = run.words.row(std::min(i + row_lead, run.words.known - 1));
    Vector ordinary{};
    Vector left_out{};
    for (Index k = 0; k < width; k += Simd::lanes) {
      Simd::prefetch(later_row + k);
      const Vector share = Simd::at(shares + k);
      Vector word = Simd::at(row + k);  // NOLINT(misc-const-correctness): changed if it is left out
      Vector document = Simd::at(step.h + k);
      Simd::raise(document, Vector{});
      if constexpr (LeavesWord) {
        word *= Simd::at(step.scale + k);
        Simd::raise(word, Vector{});
        ordinary += word * document;
        step.template leave_word<Simd>(count, share, Simd::at(step.cost + k), word);
      } else {
        ordinary += word * document;
      }
      step.template leave_document<Simd>(count, share, document);
      left_out += Simd::at(p + k) = word * document;
    }
    run.ordinary[i] = Simd::sum(ordinary);
    return run.left_out[i] = Simd::sum(left_out);
  }
};

}  // namespace kedge::detail
