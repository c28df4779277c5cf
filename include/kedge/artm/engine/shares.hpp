#pragma once

// How one non-zero's count is shared among the topics. Topic t belongs to set t mod 8, and a set is a lane of a vector.
// A way is a place in each set. With up to 32 topics, each has a place of its own. With more, few of them matter to a
// non-zero, so it lists only the best two of each set, which are found without sorting.

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "kedge/core/simd/row_kernels.hpp"

namespace kedge::detail {

inline constexpr Index share_sets = 8;
inline constexpr Index most_ways = 4;
inline constexpr Index listed_ways = 2;

/// A number for each place of so many ways.
template <class T, Index Ways>
struct alignas(sizeof(T) > 2 ? 32 : 16) Places {
  [[nodiscard]] KEDGE_INLINE T* at(Index place) { return numbers.data() + place; }
  [[nodiscard]] KEDGE_INLINE const T* at(Index place) const { return numbers.data() + place; }

  std::array<T, to_size(Ways* share_sets)> numbers;
};

inline constexpr Places<std::int32_t, 1> set_numbers{{0, 1, 2, 3, 4, 5, 6, 7}};

/// A non-zero's shares are packed in a few of these. All zeros are the first topics, with no share.
using ShareUnit = Places<std::uint16_t, 1>;

template <Real Scalar>
struct OpenShares {
  Places<Scalar, most_ways> shares;
  /// Only if they are listed.
  Places<std::int32_t, listed_ways> topics;
};

/// The shares of so many groups of eight topics. Any more than `most_ways` are listed.
template <Index Groups>
struct ShareLayout {
  static constexpr bool is_listed = Groups > most_ways;
  static constexpr Index places = share_sets * (is_listed ? listed_ways : Groups);
  static constexpr Index units = is_listed ? listed_ways + 1 : Groups;
  /// The places that a step can move tokens in: a listed topic may also lose its own.
  static constexpr Index moves = share_sets * units;
};

/// Packs shares. A place has 16 bits, or 24 if it must name its topic. Its share gets those that the topic leaves.
class ShareCode {
 public:
  static constexpr Index most_topics = 65536;

  explicit ShareCode(Index topics)
      : groups_((topics + share_sets - 1) / share_sets),
        topic_bits_(is_listed() ? static_cast<int>(std::bit_width(to_size(groups_ - 1))) : 0),
        topic_mask_((1 << topic_bits_) - 1),
        whole_(static_cast<float>(1 << (is_listed() ? 23 - topic_bits_ : 15))),
        unit_(1 / whole_) {}

  /// The topics, counted in eights.
  [[nodiscard]] Index groups() const { return groups_; }
  [[nodiscard]] bool is_listed() const { return groups_ > most_ways; }
  /// What one non-zero takes.
  [[nodiscard]] Index units() const { return is_listed() ? listed_ways + 1 : groups_; }
  [[nodiscard]] Index moves() const { return share_sets * units(); }

  template <class Simd, class Layout, Real Scalar>
  KEDGE_INLINE void open(const ShareUnit* packed, OpenShares<Scalar>& out) const {
    using Ints = typename Simd::template Of<std::int32_t>;
    KEDGE_UNROLL
    for (Index place = 0; place < Layout::places; place += Simd::lanes) {
      const auto way = static_cast<std::int32_t>(place / share_sets);
      const Index set = place % share_sets;
      Ints bits;
      Simd::load(packed[way].at(set), bits);
      if constexpr (Layout::is_listed) {
        Ints high;
        Ints sets;
        Simd::load(packed[listed_ways].at(set), high);
        Simd::load(set_numbers.at(set), sets);
        bits |= (high >> 8 * way & 255) << 16;
        Simd::store(((bits & topic_mask_) ^ way) << 3 | sets, out.topics.at(place));
        bits >>= topic_bits_;
      }
      Simd::store(bits, out.shares.at(place));
      Simd::at(out.shares.at(place)) *= static_cast<Scalar>(unit_);
    }
  }

  template <class Simd, class Layout, Real Scalar>
  KEDGE_INLINE void pack(const OpenShares<Scalar>& open, ShareUnit* packed) const {
    using Ints = typename Simd::template Of<std::int32_t>;
    KEDGE_UNROLL
    for (Index set = 0; set < share_sets; set += Simd::lanes) {
      [[maybe_unused]] Ints high{};  // NOLINT(misc-const-correctness): changed if listed
      KEDGE_UNROLL
      for (std::int32_t way = 0; way * share_sets < Layout::places; ++way) {
        Ints bits;
        Simd::convert(Simd::at(open.shares.at(way * share_sets + set)) * static_cast<Scalar>(whole_) + Scalar{0.5},
                      bits);
        if constexpr (Layout::is_listed) {
          Ints topic;
          Simd::load(open.topics.at(way * share_sets + set), topic);
          bits = bits << topic_bits_ | (topic >> 3 ^ way);
          high |= bits >> 16 << 8 * way;
        }
        Simd::store(bits, packed[way].at(set));
      }
      if constexpr (Layout::is_listed) {
        Simd::store(high, packed[listed_ways].at(set));
      }
    }
  }

 private:
  Index groups_;
  int topic_bits_;
  std::int32_t topic_mask_;
  /// A share of 1 is the highest bit alone, so no rounding overflows.
  float whole_;
  float unit_;
};

/// Runs `Kernel<Layout>` with the code's layout.
template <template <class> class Kernel, Real Scalar, Index Groups = 1, class... Arguments>
void dispatch_layout(Kernels kernels, const ShareCode& code, Arguments... arguments) {
  if constexpr (Groups <= most_ways) {
    if (code.groups() > Groups) {
      dispatch_layout<Kernel, Scalar, Groups + 1>(kernels, code, arguments...);
      return;
    }
  }
  dispatch_narrow<Kernel<ShareLayout<Groups>>, Scalar>(kernels, arguments...);
}

/// Adds an amount for each of `Count` places to the entry of its topic. Listed topics are read a way at a time, since
/// on some machines a load waits until the address of every earlier store is known.
template <class Simd, class Layout, Index Count, Real Scalar, class Topic>
KEDGE_INLINE void add_places(const Scalar* amounts, const Topic* topics, Scalar* row) {
  if constexpr (Layout::is_listed) {
    for (Index first = 0; first < Count; first += share_sets) {
      std::array<Index, share_sets> ids;  // NOLINT(*-member-init): written before it is read
      KEDGE_UNROLL
      for (Index set = 0; set < share_sets; ++set) {
        at(ids, set) = topics[first + set];
      }
      KEDGE_UNROLL
      for (Index set = 0; set < share_sets; ++set) {
        row[at(ids, set)] += amounts[first + set];
      }
    }
  } else {
    KEDGE_UNROLL
    for (Index place = 0; place < Count; place += Simd::lanes) {
      Simd::at(row + place) += Simd::at(amounts + place);
    }
  }
}

/// out = the entries of a row at some places' topics.
template <class Simd, class Layout, Real Scalar, class Topic>
KEDGE_INLINE void read_places(const Scalar* row, const Topic* topics, Index place, typename Simd::Vector& out) {
  if constexpr (Layout::is_listed) {
    Simd::gather(row, topics + place, out);
  } else {
    out = Simd::at(row + place);
  }
}

template <class Layout>
struct AddSharesKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const ShareCode* given, const ShareUnit* shares,
                               std::span<const std::uint32_t> positions, std::span<const Scalar> counts, Scalar* row) {
    constexpr Index ahead = 24;
    const ShareCode code = *given;
    constexpr Index places = Layout::places;
    constexpr Index units = Layout::units;
    for (Index i = 0; i < std::ssize(counts); ++i) {
      if (i + ahead < std::ssize(positions)) {
        Simd::prefetch(shares + at(positions, i + ahead) * units);
        Simd::prefetch(shares + at(positions, i + ahead) * units + units - 1);
      }
      OpenShares<Scalar> open;  // NOLINT(*-member-init): written before it is read
      code.open<Simd, Layout>(shares + (positions.empty() ? i : at(positions, i)) * units, open);
      KEDGE_UNROLL
      for (Index place = 0; place < places; place += Simd::lanes) {
        Simd::at(open.shares.at(place)) *= at(counts, i);
      }
      add_places<Simd, Layout, places>(open.shares.at(0), open.topics.at(0), row);
    }
  }
};

/// Adds each count to a row of topics by its shares, which are those at its position, if there are positions. There may
/// be more positions than counts, and those are fetched early.
template <Real Scalar>
void add_shares(Kernels kernels, const ShareCode& code, const ShareUnit* shares,
                std::span<const std::uint32_t> positions, std::span<const Scalar> counts, Scalar* row) {
  dispatch_layout<AddSharesKernel, Scalar>(kernels, code, &code, shares, positions, counts, row);
}

}  // namespace kedge::detail
