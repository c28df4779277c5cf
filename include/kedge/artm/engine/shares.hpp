#pragma once

// How one non-zero's count is shared among the topics. Topic t is in group t / 8 and in set t mod 8, and a set is a
// lane of a vector. With up to 32 topics, each has a place of its own. With more, few of them matter to a non-zero, so
// it lists only the best two of each set, which are found without sorting. A way is one place in each set.

#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>

#include "kedge/core/simd/row_kernels.hpp"

namespace kedge::detail {

inline constexpr Index share_sets = 8;
inline constexpr Index listed_ways = 2;
inline constexpr Index listed_places = listed_ways * share_sets;

/// A number for each place of so many ways.
template <class T, Index Ways = listed_ways>
struct alignas(sizeof(T) > 2 ? 32 : 16) Places {
  [[nodiscard]] KEDGE_INLINE T* at(Index place) { return numbers.data() + place; }
  [[nodiscard]] KEDGE_INLINE const T* at(Index place) const { return numbers.data() + place; }

  std::array<T, to_size(Ways* share_sets)> numbers;
};

inline constexpr Places<std::int32_t, 1> set_numbers{{0, 1, 2, 3, 4, 5, 6, 7}};

/// A non-zero's shares are packed in a few of these. All zeros are the first topics, with no share.
using ShareUnit = Places<std::uint16_t, 1>;

template <Real Scalar>
struct ShareList {
  /// Adds a count to a row of topics. They are read a way at a time, since on some machines a load waits until the
  /// address of every earlier store is known.
  KEDGE_INLINE void add(Scalar count, Scalar* row) const {
    for (Index first = 0; first < listed_places; first += share_sets) {
      std::array<Index, share_sets> ids;  // NOLINT(*-member-init): written before it is read
      KEDGE_UNROLL
      for (Index set = 0; set < share_sets; ++set) {
        at(ids, set) = *topics.at(first + set);
      }
      KEDGE_UNROLL
      for (Index set = 0; set < share_sets; ++set) {
        row[at(ids, set)] += count * *shares.at(first + set);
      }
    }
  }

  template <class Simd>
  KEDGE_INLINE void fetch(const Scalar* row) const {
    KEDGE_UNROLL
    for (const std::int32_t topic : topics.numbers) {
      Simd::prefetch(row + topic);
    }
  }

  /// Scales the shares to sum 1, or to zeros if they are as good as nothing.
  template <class Simd>
  KEDGE_INLINE void normalise() {
    typename Simd::Vector sums{};
    KEDGE_UNROLL
    for (Index place = 0; place < listed_places; place += Simd::lanes) {
      sums += Simd::at(shares.at(place));
    }
    const Scalar scale = safe_ratio(Scalar{1}, Simd::sum(sums));
    KEDGE_UNROLL
    for (Index place = 0; place < listed_places; place += Simd::lanes) {
      Simd::at(shares.at(place)) *= scale;
    }
  }

  Places<Scalar> shares;
  Places<std::int32_t> topics;
};

/// A longer row has more cache lines than a list has places.
template <Real Scalar>
inline constexpr Index longest_fetched_row = listed_places * PaddedMatrix<Scalar>::line;

/// The two greatest weights in each of some sets. A weight carries its group's number in the bits of `mask`.
template <class Simd>
struct BestTwo {
  using Vector = typename Simd::Vector;
  using Bits = typename Simd::Bits;

  KEDGE_INLINE void offer(const Vector& weight, const Bits& group) {
    Bits bits;
    Simd::recast(weight, bits);
    Vector marked;
    Simd::recast((bits & ~mask) | group, marked);
    Vector loser = marked;
    Simd::lower(loser, first);
    Simd::raise(second, loser);
    Simd::raise(first, marked);
  }

  /// The same for a weight that must beat none at all, even if it is zero.
  template <Real Scalar>
  KEDGE_INLINE void insist(const Scalar* weights, const Bits& group) {
    Vector weight = Simd::at(weights);
    Simd::raise(weight, Vector{} + std::numeric_limits<Scalar>::min());
    offer(weight, group);
  }

  /// Gives them the places of the sets from `set` on.
  template <Real Scalar>
  KEDGE_INLINE void put(Index set, ShareList<Scalar>& list) const {
    Bits sets;
    Simd::load(set_numbers.at(set), sets);
    KEDGE_UNROLL
    for (Index place = set; place < listed_places; place += share_sets) {
      Bits bits;
      Simd::recast(Simd::at(list.shares.at(place)) = place == set ? first : second, bits);
      Simd::store((bits & mask) << 3 | sets, list.topics.at(place));
    }
  }

  std::int32_t mask;
  Vector first{};
  Vector second{};
};

/// Packs shares. A place has 16 bits, or 24 with over 256 topics. Its share gets those that its group's number leaves.
class ShareCode {
 public:
  static constexpr Index most_topics = 65536;

  explicit ShareCode(Index topics)
      : groups_((topics + share_sets - 1) / share_sets),
        group_bits_(is_listed() ? static_cast<int>(std::bit_width(to_size(groups_ - 1))) : 0),
        is_wide_(topics > 256),
        whole_(static_cast<float>((1 << ((is_wide_ ? 23 : 16) - group_bits_)) - 1)),
        unit_(1 / static_cast<double>(whole_)) {}

  [[nodiscard]] Index groups() const { return groups_; }
  /// The topics, rounded up to whole groups.
  [[nodiscard]] Index width() const { return groups_ * share_sets; }
  [[nodiscard]] bool is_listed() const { return groups_ > 4; }
  [[nodiscard]] std::int32_t group_mask() const { return (1 << group_bits_) - 1; }
  /// What one non-zero takes.
  [[nodiscard]] Index units() const { return is_listed() ? listed_ways + (is_wide_ ? 1 : 0) : groups_; }

  /// Adds a count to a row of topics, by its shares.
  template <class Simd, Real Scalar>
  KEDGE_INLINE void add(const ShareUnit* packed, Scalar count, Scalar* row) const {
    if (is_listed()) {
      ShareList<Scalar> list;  // NOLINT(*-member-init): written before it is read
      open<Simd>(packed, list);
      list.add(count, row);
      return;
    }
    for (Index k = 0; k < width(); k += Simd::lanes) {
      typename Simd::Vector shares;
      read<Simd, Scalar>(packed, k, shares);
      Simd::at(row + k) += count * shares;
    }
  }

  /// The shares from topic k on, where they are not listed.
  template <class Simd, Real Scalar>
  KEDGE_INLINE void read(const ShareUnit* packed, Index k, typename Simd::Vector& shares) const {
    typename Simd::template Of<std::int32_t> bits;
    Simd::load(packed[k >> 3].at(k & 7), bits);
    Simd::convert(bits, shares);
    shares *= static_cast<Scalar>(unit_);
  }

  /// From a share for every topic.
  template <class Simd, Real Scalar>
  KEDGE_INLINE void pack(const Scalar* row, ShareUnit* packed) const {
    if (is_listed()) {
      ShareList<Scalar> list;  // NOLINT(*-member-init): written before it is read
      for (Index set = 0; set < share_sets; set += Simd::lanes) {
        BestTwo<Simd> best{group_mask()};
        typename Simd::Bits group{};
        for (Index k = set; k < width(); k += share_sets, group += 1) {
          best.insist(row + k, group);
        }
        best.put(set, list);
      }
      list.template normalise<Simd>();
      pack<Simd>(list, packed);
      return;
    }
    for (Index k = 0; k < width(); k += Simd::lanes) {
      typename Simd::template Of<std::int32_t> bits;
      round<Simd>(row + k, bits);
      Simd::store(bits, packed[k >> 3].at(k & 7));
    }
  }

  template <class Simd, Real Scalar>
  KEDGE_INLINE void open(const ShareUnit* packed, ShareList<Scalar>& list) const {
    using Ints = typename Simd::template Of<std::int32_t>;
    KEDGE_UNROLL
    for (Index place = 0; place < listed_places; place += Simd::lanes) {
      const auto way = static_cast<std::int32_t>(place / share_sets);
      const Index set = place % share_sets;
      Ints bits;
      Simd::load(packed[way].at(set), bits);
      if (is_wide_) {
        Ints high;
        Simd::load(packed[listed_ways].at(set), high);
        bits |= (high >> 8 * way & 255) << 16;
      }
      Ints sets;
      Simd::load(set_numbers.at(set), sets);
      Simd::store(((bits & group_mask()) ^ way) << 3 | sets, list.topics.at(place));
      Simd::store(bits >> group_bits_, list.shares.at(place));
      Simd::at(list.shares.at(place)) *= static_cast<Scalar>(unit_);
    }
  }

  template <class Simd, Real Scalar>
  KEDGE_INLINE void pack(const ShareList<Scalar>& list, ShareUnit* packed) const {
    using Ints = typename Simd::template Of<std::int32_t>;
    KEDGE_UNROLL
    for (Index set = 0; set < share_sets; set += Simd::lanes) {
      Ints high{};
      KEDGE_UNROLL
      for (std::int32_t way = 0; way < listed_ways; ++way) {
        Ints bits;
        Ints topic;
        round<Simd>(list.shares.at(way * share_sets + set), bits);
        Simd::load(list.topics.at(way * share_sets + set), topic);
        bits = bits << group_bits_ | (topic >> 3 ^ way);
        high |= bits >> 16 << 8 * way;
        Simd::store(bits, packed[way].at(set));
      }
      if (is_wide_) {
        Simd::store(high, packed[listed_ways].at(set));
      }
    }
  }

 private:
  template <class Simd, Real Scalar, class Ints>
  KEDGE_INLINE void round(const Scalar* shares, Ints& bits) const {
    Simd::convert(Simd::at(shares) * static_cast<Scalar>(whole_) + Scalar{0.5}, bits);
  }

  Index groups_;
  int group_bits_;
  bool is_wide_;
  /// What stands for a share of 1, and its inverse.
  float whole_;
  double unit_;
};

struct AddSharesKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(ShareCode code, const ShareUnit* shares, std::span<const std::uint32_t> positions,
                               std::span<const Scalar> counts, Scalar* row) {
    constexpr Index ahead = 24;
    const Index units = code.units();
    for (Index i = 0; i < std::ssize(counts); ++i) {
      if (i + ahead < std::ssize(positions)) {
        Simd::prefetch(shares + at(positions, i + ahead) * units);
        Simd::prefetch(shares + at(positions, i + ahead) * units + units - 1);
      }
      code.add<Simd>(shares + (positions.empty() ? i : at(positions, i)) * units, at(counts, i), row);
    }
  }
};

/// Adds each count to a row of topics by its shares, which are those at its position, if there are positions. There may
/// be more positions than counts, and those are fetched early.
template <Real Scalar>
void add_shares(Kernels kernels, const ShareCode& code, const ShareUnit* shares,
                std::span<const std::uint32_t> positions, std::span<const Scalar> counts, Scalar* row) {
  dispatch_narrow<AddSharesKernel, Scalar>(kernels, code, shares, positions, counts, row);
}

}  // namespace kedge::detail
