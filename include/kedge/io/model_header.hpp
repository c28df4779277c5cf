#pragma once

// The header of a model file, which seals the sections after it. examples/manual/model-file.md describes it.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "kedge/core/bytes.hpp"

namespace kedge::detail {

/// Like PNG's signature: the first byte is not text, and the line ends show a file mangled as text.
inline constexpr std::string_view model_magic = "\x89kedge\r\n";
inline constexpr std::uint32_t model_version = 3;
inline constexpr std::size_t model_header_size = model_magic.size() + sizeof(model_version) + 3 * sizeof(std::uint64_t);

/// The checksum of a body that is these parts, one after another. FNV-1a waits for a multiplication at every byte, and
/// takes longer than reading the file does. So from version 3 on, it gets a digest of the whole blocks of 64 bytes.
inline std::uint64_t body_checksum(std::initializer_list<std::string_view> body, std::uint32_t version) {
  std::uint64_t sum = checksum({});
  if (version < 3) {
    for (const std::string_view part : body) {
      sum = checksum(part, sum);
    }
    return sum;
  }
  std::array<std::uint64_t, 8> lanes{};
  const auto add_block = [&](const char* block) {
    for (std::uint64_t& lane : lanes) {
      std::uint64_t word = 0;
      std::memcpy(&word, std::exchange(block, block + sizeof(word)), sizeof(word));
      lane = std::rotl((lane ^ word) * 0x9e3779b97f4a7c15U, 29);
    }
  };
  std::string rest;
  for (std::string_view part : body) {
    const std::size_t taken = std::min(part.size(), sizeof(lanes) - rest.size());
    rest += part.substr(0, taken);
    if (rest.size() == sizeof(lanes)) {
      add_block(rest.data());
      for (part.remove_prefix(taken); part.size() >= sizeof(lanes); part.remove_prefix(sizeof(lanes))) {
        add_block(part.data());
      }
      rest = part;
    }
  }
  return checksum(rest, checksum(bytes_of(std::span<const std::uint64_t>(lanes))));
}

inline std::string model_header(std::initializer_list<std::string_view> body, std::uint32_t version = model_version) {
  std::uint64_t size = 0;
  for (const std::string_view part : body) {
    size += part.size();
  }
  ByteWriter header;
  header.raw(model_magic);
  header(version, size, body_checksum(body, version));
  header.number(checksum(header.bytes()));
  return std::string(header.bytes());
}

struct ModelHeader {
  /// Throws unless `header` is one that this release reads.
  ModelHeader(std::string_view header, std::string file_name) : name(std::move(file_name)) {
    require(!header.empty(), name, " is empty");
    require(model_magic.starts_with(header.substr(0, model_magic.size())), name, " is not a kedge model file");
    require(header.size() == model_header_size, name, " is truncated: it ends within its header");
    std::uint64_t seal = 0;
    ByteReader(header.substr(model_magic.size()))(version, size, sum, seal);
    require(seal == checksum(header.substr(0, model_header_size - sizeof(seal))), name,
            " is corrupted: its header does not match its checksum");
    require(version <= model_version, name, " was saved by a newer kedge: it has format version ", version,
            ", and this one reads up to ", model_version);
  }

  void check(std::string_view body) const {
    require(body.size() == size, name, " is truncated: it has ", body.size(), " of ", size, " bytes after its header");
    require(body_checksum({body}, version) == sum, name, " is corrupted: its contents do not match its checksum");
  }

  std::string name;
  std::uint32_t version = 0;
  /// These are of the body.
  std::uint64_t size = 0;
  std::uint64_t sum = 0;
};

}  // namespace kedge::detail
