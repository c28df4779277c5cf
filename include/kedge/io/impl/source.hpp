#pragma once

#include <algorithm>

#include "kedge/core/os/file.hpp"

namespace kedge {
namespace detail {

KEDGE_FUNC std::size_t read_into(const Source& source, std::span<char> bytes) {
  std::istream& stream = source.stream();
  try {
    stream.read(bytes.data(), std::ssize(bytes));
  } catch (const std::ios::failure&) {  // NOLINT(bugprone-empty-catch)
    // A caller's stream may be set to throw at its end. Its state tells that from a failed read.
  }
  require(!stream.bad(), "cannot read ", source.name());
  return static_cast<std::size_t>(stream.gcount());
}

KEDGE_FUNC std::string read_bytes(const Source& source, std::uint64_t most) {
  std::string bytes;
  while (bytes.size() < most && source.stream().good()) {
    const std::size_t held = bytes.size();
    bytes.resize(held + std::min<std::uint64_t>(most - held, held + 4096));
    bytes.resize(held + read_into(source, std::span(bytes).subspan(held)));
  }
  return bytes;
}

}  // namespace detail

KEDGE_FUNC Source::Source(std::istream& stream, std::string name)
    : stream_(std::shared_ptr<void>(), &stream), name_(std::move(name)) {
  detail::require(!stream.fail(), "cannot read ", name_, ": the stream is in a failed state; did the file open?");
}

KEDGE_FUNC Source Source::of_file(const std::filesystem::path& path) {
  return {detail::open_to_read(path), path.string()};
}

KEDGE_FUNC Source standard_input() {
  const std::string name = "standard input";
  return {detail::stream_of_file(name, [] { return ::dup(0); }), name};
}

}  // namespace kedge
