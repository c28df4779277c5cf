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
// Two kernels make the step: one has a share for every topic, and the other works on lists.

#include <algorithm>
#include <bit>

#include "kedge/artm/engine/shares.hpp"

namespace kedge::detail {

/// Up to so many non-zeros see the same h, so that none waits for the one before it.
inline constexpr Index most_together = 4;

/// What is the same for all of a document's non-zeros in one modality. The pointers are to padded rows.
template <Real Scalar>
struct ShareStep {
  /// How many of the `left` non-zeros go next.
  [[nodiscard]] KEDGE_INLINE Index group_size(Index left) const {
    return static_cast<Index>(std::bit_floor(to_size(std::min(together, left))));
  }

  // These two leave a count out of some entries of its word's row of Phi, and of h. Moves can take more from an entry
  // than sparsing had left of it, so kernels raise those to zero first.

  template <class Simd, class Vector>
  KEDGE_INLINE void leave_word(Scalar count, const Vector& shares, const Vector& costs, Vector& word) const {
    take_out<Simd>(word_share * count * shares * costs, beta * costs, word);
  }

  template <class Simd, class Vector>
  KEDGE_INLINE void leave_document(Scalar count, const Vector& shares, Vector& document) const {
    take_out<Simd>((count < token ? count : token) * shares * (2 - shares), Vector{} + alpha, document);
  }

  /// `from` falls by `part`, but not below `floor` unless it is there already.
  template <class Simd, class Vector>
  KEDGE_INLINE static void take_out(const Vector& part, const Vector& floor, Vector& from) {
    Vector least = floor;
    Simd::lower(least, from);
    from -= part;
    Simd::raise(from, least);
  }

  ShareCode code;
  /// The topics that may join a list. Both ends are multiples of 8, and so many `windows` hold all the topics.
  Range window;
  Scalar windows;
  /// What a token in a topic adds to its word's phi.
  const Scalar* cost = nullptr;
  /// What makes phi of the words' rows: `cost` if they are in tokens, and otherwise ones.
  const Scalar* scale = nullptr;
  /// How many times a count is taken out of Phi, and the tokens that must stay in each entry.
  Scalar word_share;
  Scalar beta = 0;
  /// The most of a count that is taken out of h, and what must stay there.
  Scalar token = 0;
  Scalar alpha;
  /// 1 - 1 / overshoot. The next shares are in proportion to p - pull * q * the sum of p, where that is positive.
  Scalar pull;
  Index together;
  const Scalar* h;
  /// It takes the tokens that move, and is h itself unless that is held.
  Scalar* moved;
};

/// Some of a document's non-zeros, and an entry for each in every array.
template <Real Scalar>
struct SharedRun {
  PickedRows<Scalar> words;
  const Scalar* counts;
  ShareUnit* packed;
  /// A share for every topic, in rows of the code's width. It is null where steps work on the packed lists.
  Scalar* spread;
  /// The sums over topics of phi h, and of p.
  Scalar* ordinary;
  Scalar* left_out;

  [[nodiscard]] SharedRun part(Index begin, Index end, const ShareCode& code) const {
    return {words.part(begin, end),
            counts + begin,
            packed + begin * code.units(),
            spread != nullptr ? spread + begin * code.width() : nullptr,
            ordinary + begin,
            left_out + begin};
  }
};

}  // namespace kedge::detail
