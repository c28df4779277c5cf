#pragma once

// One step of leave-out EM. A non-zero with the count c has the shares q, which are part of its word's row of Phi and
// of its document's h = n_td + alpha. With them left out, it finds
//
//     p_t = (phi_t - c q_t cost_t) (h_t - min(c, token) q_t (2 - q_t)),
//
// and q moves toward p over its sum. A token is left out of h once for itself, and 1 - q_t times more for its echo:
// it has drawn the document's other tokens to the topic, the more so the less sure they are. Without that, topics that
// overlap come out too sharp, however many documents there are.
//
// Where topics are listed, the best one that a set does not hold first takes the place of a worse one.

#include <algorithm>
#include <array>
#include <cstdint>

#include "kedge/artm/engine/shares.hpp"
#include "kedge/core/simd/row_kernels.hpp"

namespace kedge::detail {

/// What a step did to some non-zeros' tokens, in `ShareLayout::moves` places each. If topics are listed, the last way
/// has those that lost their places.
template <Real Scalar>
struct Moves {
  Scalar* tokens = nullptr;
  /// Only if they are listed.
  std::uint16_t* topics = nullptr;

  [[nodiscard]] KEDGE_INLINE Moves from(Index place) const {
    return {tokens != nullptr ? tokens + place : nullptr, topics != nullptr ? topics + place : nullptr};
  }
};

/// What is the same for all of a document's non-zeros in one modality. The pointers are to padded rows.
template <Real Scalar>
struct ShareStep {
  ShareCode code;
  /// The topics that may take a place. Both ends are multiples of 8.
  Range window;
  /// So many such windows hold all the topics.
  Scalar windows;
  /// What a token in a topic adds to its word's phi.
  const Scalar* cost = nullptr;
  /// How many times a count is taken out of Phi, and the tokens that must stay in each entry.
  Scalar word_share;
  Scalar beta = 0;
  /// The most of a count that is taken out of h, and what must stay there.
  Scalar token = 0;
  Scalar alpha;
  Scalar overshoot;
  /// So many non-zeros see the same h, so that none waits for the one before it.
  Index together;
  /// It takes the moves, unless it is held.
  Scalar* h;
  bool holds_h;
};

/// Some of a document's non-zeros, and an entry for each in every array.
template <Real Scalar>
struct SharedRun {
  PickedRows<Scalar> words;
  const Scalar* counts;
  ShareUnit* shares;
  /// The sums over topics of phi h, and of p.
  Scalar* ordinary;
  Scalar* left_out;
  /// Null if they are not wanted.
  Moves<Scalar> moves;

  [[nodiscard]] SharedRun part(Index begin, Index end, const ShareCode& code) const {
    return {words.part(begin, end), counts + begin,   shares + begin * code.units(),
            ordinary + begin,       left_out + begin, moves.from(begin * code.moves())};
  }
};

inline constexpr Index most_together = 4;

/// A longer row has more cache lines than a non-zero has places.
template <Real Scalar>
inline constexpr Index longest_fetched_row = listed_ways * share_sets * PaddedMatrix<Scalar>::line;

template <class Layout>
struct LeaveOutKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const ShareStep<Scalar>* given_step, const SharedRun<Scalar>* given_run) {
    const ShareStep<Scalar> step = *given_step;
    const SharedRun<Scalar> run = *given_run;
    std::array<Work<Scalar>, most_together> works;              // NOLINT(*-member-init): written before they are read
    Places<Scalar, most_together * units> moved_tokens;         // NOLINT(*-member-init)
    Places<std::uint16_t, most_together * units> moved_topics;  // NOLINT(*-member-init)
    // Each stage runs over independent non-zeros, so that none waits for a sum across a vector or a division.
    for (Index first = 0; first < run.words.count; first += step.together) {
      const Index size = std::min(step.together, run.words.count - first);
      const Moves<Scalar> moves = run.moves.tokens != nullptr ? run.moves.from(first * Layout::moves)
                                                              : Moves<Scalar>{moved_tokens.at(0), moved_topics.at(0)};
      for (Index i = 0; i < size; ++i) {
        step.code.template open<Simd, Layout>(run.shares + (first + i) * units, at(works, i).held);
        fetch<Simd>(step.window, run.words, first + i, at(works, i).held);
      }
      for (Index i = 0; i < size; ++i) {
        weigh<Simd>(step, run.words.row(first + i), run.counts[first + i], at(works, i), moves.from(i * Layout::moves),
                    run.ordinary[first + i], run.left_out[first + i]);
      }
      for (Index i = 0; i < size; ++i) {
        share_anew<Simd>(step.overshoot, run.counts[first + i], run.left_out[first + i], at(works, i),
                         moves.from(i * Layout::moves));
      }
      for (Index i = 0; i < size; ++i) {
        step.code.template pack<Simd, Layout>(at(works, i).held, run.shares + (first + i) * units);
        if (!step.holds_h) {
          const Moves<Scalar> own = moves.from(i * Layout::moves);
          add_places<Simd, Layout, Layout::moves>(own.tokens, own.topics, step.h);
        }
      }
    }
  }

 private:
  static constexpr Index places = Layout::places;
  static constexpr Index units = Layout::units;

  template <Real Scalar>
  struct Work {
    OpenShares<Scalar> held;
    Places<Scalar, places / share_sets> weights;
  };

  /// Fetches a later word's row. Of long rows it takes only that word's window, and the places of this one.
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void fetch(Range window, const PickedRows<Scalar>& words, Index i,
                                 const OpenShares<Scalar>& held) {
    const Index later = i + 2 * most_together;
    if (!Layout::is_listed || words.width <= longest_fetched_row<Scalar>) {
      words.template fetch<Simd>(later);
      return;
    }
    KEDGE_UNROLL
    for (Index place = 0; place < listed_ways * share_sets; ++place) {
      Simd::prefetch(words.row(i) + *held.topics.at(place));
    }
    for (Index k = window.begin; later < words.known && k < window.end; k += PaddedMatrix<Scalar>::line) {
      Simd::prefetch(words.row(later) + k);
    }
  }

  /// Finds p and the two sums.
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void weigh(const ShareStep<Scalar>& step, const Scalar* phi, Scalar count, Work<Scalar>& work,
                                 Moves<Scalar> moves, Scalar& ordinary_sum, Scalar& left_out_sum) {
    using Vector = typename Simd::Vector;
    const std::int32_t* topics = work.held.topics.at(0);
    Vector ordinary{};
    KEDGE_UNROLL
    for (Index place = 0; place < places; place += Simd::lanes) {
      const Vector share = Simd::at(work.held.shares.at(place));
      Vector word;
      Vector document;
      read_places<Simd, Layout>(phi, topics, place, word);
      read_places<Simd, Layout>(step.h, topics, place, document);
      // Moves can take more from an entry than sparsing had left of it.
      Simd::raise(word, Vector{});
      Simd::raise(document, Vector{});
      ordinary += word * document;
      if (step.word_share != 0) {
        Vector cost;
        read_places<Simd, Layout>(step.cost, topics, place, cost);
        take_out<Simd>(step.word_share * count * share * cost, step.beta * cost, word);
      }
      take_out<Simd>(std::min(count, step.token) * share * (2 - share), step.alpha - Vector{}, document);
      Simd::at(work.weights.at(place)) = word * document;
    }
    if constexpr (Layout::is_listed) {
      KEDGE_UNROLL
      for (Index set = 0; set < share_sets; set += Simd::lanes) {
        offer_places<Simd>(step, phi, count, set, work, moves, ordinary);
      }
    }
    Vector left_out{};
    KEDGE_UNROLL
    for (Index place = 0; place < places; place += Simd::lanes) {
      left_out += Simd::at(work.weights.at(place));
    }
    ordinary_sum = Simd::sum(ordinary);
    left_out_sum = Simd::sum(left_out);
  }

  /// `from` falls by `part`, but not below `floor` unless it is there already.
  template <class Simd, class Vector>
  KEDGE_INLINE static void take_out(const Vector& part, const Vector& floor, Vector& from) {
    Vector least = floor;
    Simd::where_less(from, floor, from, least);
    from -= part;
    Simd::raise(from, least);
  }

  template <class Simd, Real Scalar, class Vector>
  KEDGE_INLINE static void offer_places(const ShareStep<Scalar>& step, const Scalar* phi, Scalar count, Index set,
                                        Work<Scalar>& work, Moves<Scalar> moves, Vector& ordinary) {
    Vector first;
    Vector second;
    Vector topic;
    Simd::load(work.held.topics.at(set), first);
    Simd::load(work.held.topics.at(share_sets + set), second);
    Simd::load(set_numbers.at(set), topic);
    topic += static_cast<Scalar>(step.window.begin);
    Vector best{};
    Vector best_topic{};
    Vector others{};
    for (Index k = step.window.begin + set; k < step.window.end; k += share_sets, topic += share_sets) {
      Vector weight = Simd::at(phi + k) * Simd::at(step.h + k);
      Simd::where_equal(topic, first, Vector{}, weight);
      Simd::where_equal(topic, second, Vector{}, weight);
      others += weight;
      Simd::where_less(best, weight, topic, best_topic);
      Simd::raise(best, weight);
    }
    ordinary += others * step.windows;

    // The weight to beat is that of the worse way, and `best` itself for the other.
    const Vector first_weight = Simd::at(work.weights.at(set));
    const Vector second_weight = Simd::at(work.weights.at(share_sets + set));
    std::array<Vector, listed_ways> bars{first_weight, best};
    Simd::where_less(second_weight, first_weight, best, bars[0]);
    Simd::where_less(second_weight, first_weight, second_weight, bars[1]);
    Vector lost{};
    Vector loser = first;  // with nothing lost, any topic will do
    KEDGE_UNROLL
    for (Index way = 0; way < listed_ways; ++way) {
      const Index place = way * share_sets + set;
      const Vector& bar = at(bars, way);
      Vector& holder = way == 0 ? first : second;
      Vector& share = Simd::at(work.held.shares.at(place));
      Simd::where_less(bar, best, share, lost);
      Simd::where_less(bar, best, holder, loser);
      Simd::where_less(bar, best, Vector{}, share);
      Simd::where_less(bar, best, best_topic, holder);
      Simd::where_less(bar, best, best, Simd::at(work.weights.at(place)));
      Simd::store(holder, work.held.topics.at(place));
    }
    Simd::at(moves.tokens + places + set) = lost * -count;
    Simd::store(loser, moves.topics + places + set);
  }

  template <class Simd, Real Scalar>
  KEDGE_INLINE static void share_anew(Scalar overshoot, Scalar count, Scalar sum, Work<Scalar>& work,
                                      Moves<Scalar> moves) {
    using Vector = typename Simd::Vector;
    // All is `sum` times too large, which saves a division.
    const Scalar stay = (1 - overshoot) * sum;
    Vector sums{};
    KEDGE_UNROLL
    for (Index place = 0; place < places; place += Simd::lanes) {
      Vector& next = Simd::at(work.weights.at(place));
      next = next * overshoot + Simd::at(work.held.shares.at(place)) * stay;
      Simd::raise(next, Vector{});
      sums += next;
    }
    const Scalar scale = safe_ratio(Scalar{1}, Simd::sum(sums));
    KEDGE_UNROLL
    for (Index place = 0; place < places; place += Simd::lanes) {
      Vector& share = Simd::at(work.held.shares.at(place));
      const Vector next = Simd::at(work.weights.at(place)) * scale;
      Simd::at(moves.tokens + place) = (next - share) * count;
      share = next;
      if constexpr (Layout::is_listed) {
        typename Simd::template Of<std::int32_t> topics;
        Simd::load(work.held.topics.at(place), topics);
        Simd::store(topics, moves.topics + place);
      }
    }
  }
};

template <Real Scalar>
void step_shares(Kernels kernels, const ShareStep<Scalar>& step, const SharedRun<Scalar>& run) {
  dispatch_layout<LeaveOutKernel, Scalar>(kernels, step.code, &step, &run);
}

}  // namespace kedge::detail
