#pragma once

// The step of leave-out EM on packed lists. It costs little for a topic that is not listed, which has nothing to leave
// out. Each set then keeps the two topics that have the largest shares.

#include <algorithm>
#include <array>
#include <cstdint>

#include "kedge/artm/rules/share_step.hpp"

namespace kedge::detail {

struct ListStepKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const ShareStep<Scalar>* given_step, const SharedRun<Scalar>* given_run) {
    const ShareStep<Scalar> step = *given_step;
    const SharedRun<Scalar> run = *given_run;
    const Index units = step.code.units();
    std::array<Work<Scalar>, most_together> works;  // NOLINT(*-member-init): written before they are read
    // Each stage runs over independent non-zeros, so that none waits for a sum across a vector or a division.
    for (Index first = 0, size = 0; first < run.words.count; first += size) {
      size = step.group_size(run.words.count - first);
      for (Index i = 0; i < size; ++i) {
        step.code.template open<Simd>(run.packed + (first + i) * units, at(works, i).held);
        if (step.windows > 1) {
          at(works, i).held.template fetch<Simd>(run.words.row(first + i));
        }
      }
      for (Index i = 0; i < size; ++i) {
        weigh<Simd>(step, run, first + i, at(works, i));
      }
      for (Index i = 0; i < size; ++i) {
        share_anew<Simd>(step, run.left_out[first + i], at(works, i));
      }
      for (Index i = 0; i < size; ++i) {
        step.code.template pack<Simd>(at(works, i).next, run.packed + (first + i) * units);
        at(works, i).held.add(-run.counts[first + i], step.moved);
        at(works, i).next.add(run.counts[first + i], step.moved);
      }
    }
  }

 private:
  template <Real Scalar>
  struct Work {
    ShareList<Scalar> held;
    ShareList<Scalar> next;
    /// p at the held places, and at the best two topics of each set that are not held.
    Places<Scalar> weights;
    Places<Scalar> rivals;
  };

  /// Finds p and the two sums.
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void weigh(const ShareStep<Scalar>& step, const SharedRun<Scalar>& run, Index i,
                                 Work<Scalar>& work) {
    using Vector = typename Simd::Vector;
    Vector ordinary{};
    KEDGE_UNROLL
    for (Index set = 0; set < share_sets; set += Simd::lanes) {
      find_rivals<Simd>(step, run.words, i, set, work, ordinary);
    }
    Vector left_out = ordinary;
    ordinary *= step.windows;
    KEDGE_UNROLL
    for (Index place = 0; place < listed_places; place += Simd::lanes) {
      const Vector share = Simd::at(work.held.shares.at(place));
      const std::int32_t* topics = work.held.topics.at(place);
      Vector word;
      Vector document;
      Simd::gather(run.words.row(i), topics, word);
      Simd::gather(step.h, topics, document);
      Simd::raise(document, Vector{});
      if (step.word_share != 0) {
        Vector cost;
        Simd::gather(step.cost, topics, cost);
        word = step.scale == step.cost ? word * cost : word;
        Simd::raise(word, Vector{});
        ordinary += word * document;
        step.template leave_word<Simd>(run.counts[i], share, cost, word);
      } else {
        ordinary += word * document;
      }
      step.template leave_document<Simd>(run.counts[i], share, document);
      left_out += Simd::at(work.weights.at(place)) = word * document;
    }
    run.ordinary[i] = Simd::sum(ordinary);
    run.left_out[i] = Simd::sum(left_out);
  }

  /// Also adds the weights of all the window's topics that are not held to `sum`, and fetches a later word's window.
  template <class Simd, Real Scalar, class Vector>
  KEDGE_INLINE static void find_rivals(const ShareStep<Scalar>& step, const PickedRows<Scalar>& words, Index i,
                                       Index set, Work<Scalar>& work, Vector& sum) {
    using Bits = typename Simd::Bits;
    const Index lead = words.width > longest_fetched_row<Scalar> ? 2 : most_together;
    const Scalar* row = words.row(i);
    const Scalar* later_row = words.row(std::min(i + lead, words.known - 1));
    Bits first;
    Bits second;
    Simd::load(work.held.topics.at(set), first);
    Simd::load(work.held.topics.at(share_sets + set), second);
    Bits group = Bits{} + static_cast<std::int32_t>(step.window.begin / share_sets);
    BestTwo<Simd> best{step.code.group_mask()};
    for (Index k = step.window.begin + set; k < step.window.end; k += share_sets, group += 1) {
      Simd::prefetch(later_row + k);
      Vector weight = Simd::at(row + k) * (Simd::at(step.scale + k) * Simd::at(step.h + k));
      Simd::raise(weight, Vector{});
      Simd::clear_where_either(group, first >> 3, second >> 3, weight);
      sum += weight;
      best.offer(weight, group);
    }
    Simd::at(work.rivals.at(set)) = best.first;
    Simd::at(work.rivals.at(share_sets + set)) = best.second;
  }

  template <class Simd, Real Scalar>
  KEDGE_INLINE static void share_anew(const ShareStep<Scalar>& step, Scalar sum, Work<Scalar>& work) {
    KEDGE_UNROLL
    for (Index set = 0; set < share_sets; set += Simd::lanes) {
      BestTwo<Simd> best{step.code.group_mask(), Simd::at(work.rivals.at(set)),
                         Simd::at(work.rivals.at(share_sets + set))};
      KEDGE_UNROLL
      for (Index place = set; place < listed_places; place += share_sets) {
        Simd::at(work.weights.at(place)) -= step.pull * sum * Simd::at(work.held.shares.at(place));
        typename Simd::Bits topics;
        Simd::load(work.held.topics.at(place), topics);
        best.insist(work.weights.at(place), topics >> 3);
      }
      best.put(set, work.next);
    }
    work.next.template normalise<Simd>();
  }
};

}  // namespace kedge::detail
