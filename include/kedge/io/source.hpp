#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <istream>
#include <memory>
#include <span>
#include <string>
#include <utility>

#include "kedge/core/os/file.hpp"

namespace kedge {

/// A source is what a reader reads: a file given by its path, or any stream. It is read once.
class Source {
 public:
  /// Opens the file at `path`. Throws if the file cannot be opened.
  template <class Path>
    requires std::constructible_from<std::filesystem::path, const Path&>
  Source(const Path& path) : stream_(detail::open_to_read(path)), name_(std::filesystem::path(path).string()) {}

  /// Borrows `stream`, which must outlive the source. Error messages call it `name`.
  Source(std::istream& stream, std::string name = "input")
      : stream_(std::shared_ptr<void>(), &stream), name_(std::move(name)) {
    detail::require(!stream.fail(), "cannot read ", name_, ": the stream is in a failed state; did the file open?");
  }

  /// Shares the ownership of `stream`, such as one that unpacks as it reads. Error messages call it `name`.
  Source(std::shared_ptr<std::istream> stream, std::string name) : stream_(std::move(stream)), name_(std::move(name)) {}

  /// Returns the stream to read from.
  [[nodiscard]] std::istream& stream() const& { return *stream_; }
  /// The stream of a temporary source would dangle, so it is refused.
  void stream() const&& = delete;
  /// Returns what error messages call the source, which for a file is its path.
  [[nodiscard]] std::string name() const { return name_; }

 private:
  std::shared_ptr<std::istream> stream_;
  std::string name_;
};

/// Returns the program's standard input as a source. Unlike `std::cin`, it tells a failed read from the end of the
/// input.
inline Source standard_input() {
  const std::string name = "standard input";
  return {detail::stream_of_file(name, [] { return ::dup(0); }), name};
}

namespace detail {

/// Fills as much of `bytes` as the source has, and returns how much that is.
inline std::size_t read_into(const Source& source, std::span<char> bytes) {
  std::istream& stream = source.stream();
  try {
    stream.read(bytes.data(), std::ssize(bytes));
  } catch (const std::ios::failure&) {  // NOLINT(bugprone-empty-catch)
    // A caller's stream may be set to throw at its end. Its state tells that from a failed read.
  }
  require(!stream.bad(), "cannot read ", source.name());
  return static_cast<std::size_t>(stream.gcount());
}

/// Up to `most` bytes. The string grows with what the stream really holds.
inline std::string read_bytes(const Source& source, std::uint64_t most) {
  std::string bytes;
  while (bytes.size() < most && source.stream().good()) {
    const std::size_t held = bytes.size();
    bytes.resize(held + std::min<std::uint64_t>(most - held, held + 4096));
    bytes.resize(held + read_into(source, std::span(bytes).subspan(held)));
  }
  return bytes;
}

}  // namespace detail
}  // namespace kedge
