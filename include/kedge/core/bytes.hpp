#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "kedge/core/error.hpp"
#include "kedge/core/types.hpp"

namespace kedge::detail {

static_assert(std::endian::native == std::endian::little, "kedge's binary files need a little-endian machine");

template <class T>
concept Number = std::is_arithmetic_v<T> && !std::same_as<T, bool>;

template <Number T>
std::string_view bytes_of(std::span<const T> numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()};
}

/// 64-bit FNV-1a. Any one changed byte changes it. To go on from earlier bytes, give their checksum as `hash`.
inline std::uint64_t checksum(std::string_view bytes, std::uint64_t hash = 0xcbf29ce484222325U) {
  for (const char byte : bytes) {
    hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3U;
  }
  return hash;
}

/// A layout takes its value as const for writing, and as mutable for reading.
template <class T, class Plain>
concept Is = std::same_as<std::remove_const_t<T>, Plain>;

/// Packs numbers, and lists and texts preceded by their length.
class ByteWriter {
 public:
  void raw(std::string_view bytes) { bytes_ += bytes; }

  template <Number T>
  void number(T value) {
    raw(bytes_of(std::span<const T>(&value, 1)));
  }

  void text(std::string_view text) {
    number<std::uint64_t>(text.size());
    raw(text);
  }

  void texts(std::span<const std::string> all) {
    number<std::uint64_t>(all.size());
    for (const std::string& each : all) {
      text(each);
    }
  }

  template <Number T>
  void list(const std::vector<T>& numbers) {
    number<std::uint64_t>(numbers.size());
    raw(bytes_of(std::span(numbers)));
  }

  /// Packs each value by its type: a number, a flag or enumerator as a byte, a text, an optional value after a flag, a
  /// list or map after its length, or a struct whose fields a function `layout(io, value)` lists for
  /// writing and reading alike.
  template <class... Values>
  void operator()(const Values&... values) {
    (pack(values), ...);
  }

  /// Packs each `Index` as 64 bits.
  void sizes(const auto&... values) { (number<std::int64_t>(values), ...); }

  /// Packs the items without their number, so they must come last.
  void rest(const auto& items) {
    for (const auto& item : items) {
      pack(item);
    }
  }

  void enumerator(auto value, auto /*last*/, std::string_view /*what*/) { pack(value); }

  /// A layout asks this before the fields that older files lack.
  static bool has_more() { return true; }

  [[nodiscard]] std::string_view bytes() const { return bytes_; }

 private:
  template <class T>
  void pack(const T& value) {
    if constexpr (requires { layout(*this, value); }) {
      layout(*this, value);
    } else if constexpr (Number<T>) {
      number(value);
    } else if constexpr (std::is_enum_v<T> || std::same_as<T, bool>) {
      number(static_cast<std::uint8_t>(value));
    } else if constexpr (std::same_as<T, std::string>) {
      text(value);
    } else if constexpr (requires { value.has_value(); }) {
      pack(value.has_value());
      if (value) {
        pack(*value);
      }
    } else if constexpr (requires { value.second; }) {
      (*this)(value.first, value.second);
    } else if constexpr (requires { list(value); }) {
      list(value);
    } else {
      number<std::uint64_t>(value.size());
      rest(value);
    }
  }

  std::string bytes_;
};

/// Unpacks what `ByteWriter` packed. It checks each length against the bytes left before allocating for it.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool empty() const { return rest_.empty(); }

  std::string_view raw(std::uint64_t count, std::uint64_t item_size = 1) {
    require(count <= rest_.size() / item_size, "a section is shorter than it says");
    const std::string_view bytes = rest_.substr(0, count * item_size);
    rest_.remove_prefix(bytes.size());
    return bytes;
  }

  template <Number T>
  T number() {
    T value{};
    raw(sizeof(T)).copy(reinterpret_cast<char*>(&value), sizeof(T));
    return value;
  }

  std::string_view text() { return raw(number<std::uint64_t>()); }

  std::vector<std::string> texts() {
    std::vector<std::string> all;
    for (auto left = number<std::uint64_t>(); left > 0; --left) {
      all.emplace_back(text());
    }
    return all;
  }

  template <Number T>
  std::vector<T> list() {
    const std::string_view bytes = raw(number<std::uint64_t>(), sizeof(T));
    std::vector<T> numbers(bytes.size() / sizeof(T));
    bytes.copy(reinterpret_cast<char*>(numbers.data()), bytes.size());
    return numbers;
  }

  /// Unpacks what `ByteWriter` packed from values of the same types.
  template <class... Values>
  void operator()(Values&... values) {
    (unpack(values), ...);
  }

  void sizes(auto&... values) { ((values = static_cast<Index>(number<std::int64_t>())), ...); }

  template <class Items>
  void rest(Items& items) {
    while (has_more()) {
      unpack_item(items);
    }
  }

  template <class Enum>
  void enumerator(Enum& value, Enum last, std::string_view what) {
    unpack(value);
    require(value <= last, what, " is ", static_cast<unsigned>(value));
  }

  [[nodiscard]] bool has_more() const { return !empty(); }

 private:
  template <class Items>
  void unpack_item(Items& items) {
    if constexpr (requires { typename Items::mapped_type; }) {
      unpack(items.try_emplace(items.end(), std::string(text()))->second);
    } else {
      unpack(items.emplace_back());
    }
  }

  template <class T>
  void unpack(T& value) {
    if constexpr (requires { layout(*this, value); }) {
      layout(*this, value);
    } else if constexpr (Number<T>) {
      value = number<T>();
    } else if constexpr (std::is_enum_v<T> || std::same_as<T, bool>) {
      value = static_cast<T>(number<std::uint8_t>());
    } else if constexpr (std::same_as<T, std::string>) {
      value = text();
    } else if constexpr (requires { value.has_value(); }) {
      value.reset();
      if (number<std::uint8_t>() != 0) {
        unpack(value.emplace());
      }
    } else if constexpr (requires { requires Number<typename T::value_type>; }) {
      value = list<typename T::value_type>();
    } else {
      value.clear();
      for (auto left = number<std::uint64_t>(); left > 0; --left) {
        unpack_item(value);
      }
    }
  }

  std::string_view rest_;
};

}  // namespace kedge::detail
