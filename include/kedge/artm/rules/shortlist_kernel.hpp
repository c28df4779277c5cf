#pragma once

// The formula of leave_out_kernel.hpp over a document's shortlist. Any other topic has the weight
//
//     phi * alpha * factor,
//
// with one factor for the document. Their sum follows from the word's sum of phi * alpha over all topics, so a
// non-zero costs the same whatever K is.

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "kedge/artm/rules/leave_out_kernel.hpp"

namespace kedge::detail {

/// The shortlists of a block's documents, with all that the kernel needs of their topics side by side. Places past the
/// end of a list are zeros, up to a whole cache line.
template <Real Scalar>
struct OpenLists {
  struct Head {
    Index size = 0;
    Scalar factor = 1;
  };

  /// A row of `numbers` has these parts, each as wide as the places. There is a cost for each modality.
  enum : std::uint8_t { h, alpha, cost };

  OpenLists(Index documents, Index places, Index modalities)
      : width(PaddedMatrix<Scalar>::padded(places)),
        heads(to_size(documents)),
        topics(to_size(documents * width)),
        numbers(documents, (cost + modalities) * width) {}

  Index width;
  std::vector<Head> heads;
  std::vector<std::int32_t, LineAllocator<std::int32_t>> topics;
  PaddedMatrix<Scalar> numbers;
};

inline constexpr Index scatter_run = 8;

/// sum[ids[j]] += factor * weights[j] for a run of them. All loads come first, so that none waits for a store. An id
/// may come again, but only with a weight of 0.
template <Real Scalar>
KEDGE_INLINE void add_scattered(const std::int32_t* ids, Scalar factor, const Scalar* weights, Scalar* sum) {
  std::array<std::int32_t, scatter_run> places{};
  std::array<Scalar, scatter_run> sums{};
  KEDGE_UNROLL
  for (Index j = 0; j < scatter_run; ++j) {
    at(sums, j) = sum[at(places, j) = ids[j]] + factor * weights[j];
  }
  KEDGE_UNROLL
  for (Index j = scatter_run - 1; j >= 0; --j) {
    sum[at(places, j)] = at(sums, j);
  }
}

/// Non-zeros of one modality, which are all of one document or all of one word.
template <Real Scalar>
struct ListedNonzeros {
  const PaddedMatrix<Scalar>& phi;
  /// Each word's sum of phi * alpha.
  const Scalar* prior_sums;
  const OpenLists<Scalar>& lists;
  /// The one document or word, and the other side of each non-zero.
  Index fixed;
  PickedRows<Scalar> picked;
  const Scalar* counts;
  Index modality;
  Scalar token;
  /// The least phi over the cost.
  Scalar least_ratio;
};

template <bool PicksWords>
struct ShortlistKernel {
  /// For a document, `sum` has its places and gets their counts. For a word it has all the topics, and gets what the
  /// lists have beyond `*outside` * phi * alpha.
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const ListedNonzeros<Scalar>* given, Scalar* scratch, Normalisers<Scalar> out,
                               Scalar* sum, Scalar* outside) {
    const ListedNonzeros<Scalar> all = *given;
    const Index width = all.lists.width;
    // Each stage runs over independent non-zeros, so that none waits for memory, a sum across a vector or a division.
    for (Index first = 0; first < all.picked.count; first += leave_out_run) {
      const Index count = std::min(leave_out_run, all.picked.count - first);
      std::array<Nonzero<Scalar>, leave_out_run> run;  // NOLINT(*-member-init): written before it is read
      for (Index i = 0; i < count; ++i) {
        gather<Simd>(all, first + i, at(run, i), scratch + i * width);
      }
      for (Index i = 0; i < count; ++i) {
        dot<Simd>(width, at(run, i), scratch + i * width);
      }
      for (Index i = 0; i < count; ++i) {
        weigh<Simd>(all, all.counts[first + i], at(run, i), scratch + i * width);
      }
      for (Index i = 0; i < count; ++i) {
        const Nonzero<Scalar>& each = at(run, i);
        const Scalar scale = safe_ratio(all.counts[first + i], each.left_out);
        if constexpr (PicksWords) {
          for (Index k = 0; k < each.padded_size; k += Simd::lanes) {
            Simd::at(sum + k) += scale * Simd::at(scratch + i * width + k);
          }
          out.ordinary[first + i] = each.ordinary;
          out.left_out[first + i] = each.left_out;
        } else {
          for (Index k = 0; k < each.padded_size; k += scatter_run) {
            add_scattered(each.topics + k, scale, scratch + i * width + k, sum);
          }
          *outside += scale * each.factor;
        }
      }
    }
  }

 private:
  template <Real Scalar>
  struct Nonzero {
    const std::int32_t* topics;
    const Scalar* numbers;
    Index padded_size;
    Scalar factor;
    /// The sum of its weights if no topic were listed.
    Scalar unlisted;
    Scalar ordinary;
    Scalar left_out;
  };

  template <class Simd, Real Scalar>
  KEDGE_INLINE static void gather(const ListedNonzeros<Scalar>& all, Index i, Nonzero<Scalar>& each, Scalar* phi) {
    constexpr Index line = PaddedMatrix<Scalar>::line;
    const OpenLists<Scalar>& lists = all.lists;
    const Index document = PicksWords ? all.fixed : all.picked.ids[i];
    const Index word = PicksWords ? all.picked.ids[i] : all.fixed;
    const auto head = at(lists.heads, document);
    each.topics = lists.topics.data() + document * lists.width;
    each.numbers = lists.numbers.data(document);
    each.padded_size = (head.size + line - 1) / line * line;
    each.factor = head.factor;
    each.unlisted = head.factor * all.prior_sums[word];
    if (!PicksWords && i + leave_out_run < all.picked.known) {
      fetch_list<Simd>(all, i + leave_out_run);
    }
    const Scalar* row = all.phi.data(word);
    const std::int32_t* topics = each.topics;
    for (Index k = 0, end = each.padded_size; k < end; k += Simd::lanes) {
      Simd::gather(row, topics + k, Simd::at(phi + k));
    }
  }

  template <class Simd, Real Scalar>
  KEDGE_INLINE static void fetch_list(const ListedNonzeros<Scalar>& all, Index i) {
    const Index document = all.picked.ids[i];
    all.picked.template fetch<Simd>(i);
    Simd::prefetch(&at(all.lists.heads, document));
    for (Index k = 0; k < all.lists.width; k += PaddedMatrix<Scalar>::line) {
      Simd::prefetch(all.lists.topics.data() + document * all.lists.width + k);
    }
  }

  template <class Simd, Real Scalar>
  KEDGE_INLINE static void dot(Index width, Nonzero<Scalar>& each, const Scalar* phi) {
    const Scalar* alpha = each.numbers + OpenLists<Scalar>::alpha * width;
    typename Simd::Vector beyond{};
    for (Index k = 0; k < each.padded_size; k += Simd::lanes) {
      beyond += Simd::at(phi + k) * (Simd::at(each.numbers + k) - each.factor * Simd::at(alpha + k));
    }
    each.ordinary = each.unlisted + Simd::sum(beyond);
  }

  /// Turns the gathered phi into weights. For a word they are what the list has beyond the weight outside it.
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void weigh(const ListedNonzeros<Scalar>& all, Scalar count, Nonzero<Scalar>& each, Scalar* row) {
    using Vector = typename Simd::Vector;
    const Scalar* alphas = each.numbers + OpenLists<Scalar>::alpha * all.lists.width;
    const Scalar* costs = each.numbers + (OpenLists<Scalar>::cost + all.modality) * all.lists.width;
    const Scalar inverse = safe_ratio(Scalar{1}, each.ordinary);
    const Scalar from_word = count * inverse;
    const Scalar from_document = std::min(count, all.token) * inverse;
    Vector beyond{};
    for (Index k = 0; k < each.padded_size; k += Simd::lanes) {
      const Vector phi = Simd::at(row + k);
      const Vector h = Simd::at(each.numbers + k);
      const Vector alpha = Simd::at(alphas + k);
      const Vector cost = Simd::at(costs + k);
      const Vector joint = phi * h;
      Vector word = phi - joint * cost * from_word;
      Simd::raise(word, cost * all.least_ratio);
      Vector document = h - joint * from_document;
      Simd::raise(document, alpha);
      const Vector weight = word * document;
      const Vector excess = weight - each.factor * alpha * phi;
      beyond += excess;
      Simd::at(row + k) = PicksWords ? weight : excess;
    }
    each.left_out = each.unlisted + Simd::sum(beyond);
  }
};

/// out = phi * alpha, and its sum and largest entry.
struct PriorWeightsKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const Scalar* phi, const Scalar* alpha, Index width, Scalar* out, Scalar* sum,
                               Scalar* largest) {
    typename Simd::Vector sums{};
    typename Simd::Vector tops{};
    for (Index k = 0; k < width; k += Simd::lanes) {
      Simd::at(out + k) = Simd::at(phi + k) * Simd::at(alpha + k);
      sums += Simd::at(out + k);
      Simd::raise(tops, Simd::at(out + k));
    }
    *sum = Simd::sum(sums);
    *largest = Simd::largest(tops);
  }
};

/// sum += factor * phi * alpha. The lists took some of that away beforehand, so rounding could leave it below 0.
struct AddUnlistedKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(Scalar factor, const Scalar* phi, const Scalar* alpha, Index width, Index ahead,
                               Scalar* sum) {
    for (Index k = 0; k < width; k += Simd::lanes) {
      // The next word's rows, of which the lists would read single entries in no order.
      Simd::prefetch(phi + ahead + k);
      Simd::prefetch(sum + ahead + k);
      Simd::at(sum + k) += factor * Simd::at(phi + k) * Simd::at(alpha + k);
      Simd::raise(Simd::at(sum + k), typename Simd::Vector{});
    }
  }
};

}  // namespace kedge::detail
