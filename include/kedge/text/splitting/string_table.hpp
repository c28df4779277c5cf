#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/core/error.hpp"
#include "kedge/core/padded_matrix.hpp"

namespace kedge::detail {

using StringId = std::int32_t;
inline constexpr StringId no_string = -1;

template <class Number>
Number load_bytes(const char* bytes) {
  Number number = 0;
  std::memcpy(&number, bytes, sizeof(number));
  return number;
}

constexpr std::uint64_t mixed(std::uint64_t hash, std::uint64_t more) {
  hash = (hash ^ more) * 0x9e3779b97f4a7c15U;
  return hash ^ (hash >> 32U);
}

/// Numbers strings in the order that they first come. Every token of a text is looked up, so it is one flat array, in
/// which a short string is found by one read.
class StringTable {
 public:
  [[nodiscard]] StringId size() const { return static_cast<StringId>(ends_.size() - 1); }

  [[nodiscard]] std::size_t bytes() const { return bytes_.size(); }

  /// Valid until a string is added.
  [[nodiscard]] std::string_view operator[](StringId id) const {
    return {bytes_.data() + at(ends_, id), bytes_.data() + at(ends_, id + 1)};
  }

  [[nodiscard]] StringId find(std::string_view text) const { return slots_[place_of(text, slot_for(text))].id; }

  StringId id_of(std::string_view text) {
    const Slot wanted = slot_for(text);
    Slot& slot = slots_[place_of(text, wanted)];
    if (slot.id != no_string) {
      return slot.id;
    }
    require(bytes_.size() + text.size() < most_bytes, "the different words take more than 2 GiB");
    slot = {wanted.head, wanted.hash, size()};
    bytes_ += text;
    ends_.push_back(static_cast<std::uint32_t>(bytes_.size()));
    reserve(size());
    return size() - 1;
  }

  void reserve(StringId strings) {
    if (3 * to_size(strings) > 2 * slots_.size()) {
      move_to(std::bit_ceil(3 * to_size(strings) / 2 + 1));
    }
  }

 private:
  static constexpr std::size_t most_bytes = std::size_t{2} << 30U;

  struct Slot {
    /// With the length, it is all of a string of up to 8 bytes.
    std::uint64_t head = 0;
    /// Its top 4 bits are the length, up to 15.
    std::uint32_t hash = 0;
    StringId id = no_string;
  };
  using Slots = std::vector<Slot, LineAllocator<Slot>>;

  [[gnu::always_inline]] static Slot slot_for(std::string_view text) {
    const char* bytes = text.data();
    const std::size_t size = text.size();
    std::uint64_t head = 0;
    std::uint64_t hash = size;
    if (size >= 8) {
      head = load_bytes<std::uint64_t>(bytes);
      for (std::size_t i = 8; i + 8 < size; i += 8) {
        hash = mixed(hash, load_bytes<std::uint64_t>(bytes + i));
      }
      hash = mixed(hash, load_bytes<std::uint64_t>(bytes + size - 8));
    } else if (size >= 4) {
      head = load_bytes<std::uint32_t>(bytes) | std::uint64_t{load_bytes<std::uint32_t>(bytes + size - 4)} << 32U;
    } else if (size > 0) {
      const auto byte = [&](std::size_t i) { return std::uint64_t{load_bytes<std::uint8_t>(bytes + i)}; };
      head = byte(0) << 8U | byte(size / 2) << 16U | byte(size - 1) << 24U;
    }
    return {head,
            static_cast<std::uint32_t>(mixed(mixed(hash, head), 0) >> 36U | std::min<std::size_t>(size, 15) << 28U)};
  }

  /// Where it is, or would go.
  [[nodiscard]] std::size_t place_of(std::string_view text, const Slot& wanted) const {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t place = wanted.hash & mask;; place = (place + 1) & mask) {
      const Slot& slot = slots_[place];
      if (slot.id == no_string ||
          (slot.hash == wanted.hash && slot.head == wanted.head && (text.size() <= 8 || (*this)[slot.id] == text))) {
        return place;
      }
    }
  }

  void move_to(std::size_t slots) {
    for (const Slot& slot : std::exchange(slots_, Slots(slots))) {
      if (slot.id != no_string) {
        std::size_t place = slot.hash & (slots - 1);
        for (; slots_[place].id != no_string; place = (place + 1) & (slots - 1)) {
        }
        slots_[place] = slot;
      }
    }
  }

  std::string bytes_;
  std::vector<std::uint32_t> ends_{0};
  Slots slots_ = Slots(64);
};

}  // namespace kedge::detail
