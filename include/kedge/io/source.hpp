#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <istream>
#include <memory>
#include <span>
#include <string>
#include <utility>

namespace kedge {

/// A source is what a reader reads: a file given by its path, or any stream. It is read once.
class Source {
 public:
  /// Opens the file at `path`. Throws if the file cannot be opened.
  template <class Path>
    requires std::constructible_from<std::filesystem::path, const Path&>
  Source(const Path& path) : Source(of_file(std::filesystem::path(path))) {}

  /// Borrows `stream`, which must outlive the source. Error messages call it `name`.
  Source(std::istream& stream, std::string name = "input");

  /// Shares the ownership of `stream`, such as one that unpacks as it reads. Error messages call it `name`.
  Source(std::shared_ptr<std::istream> stream, std::string name) : stream_(std::move(stream)), name_(std::move(name)) {}

  /// Returns the stream to read from.
  [[nodiscard]] std::istream& stream() const& { return *stream_; }
  /// The stream of a temporary source would dangle, so it is refused.
  void stream() const&& = delete;
  /// Returns what error messages call the source, which for a file is its path.
  [[nodiscard]] std::string name() const { return name_; }

 private:
  static Source of_file(const std::filesystem::path& path);

  std::shared_ptr<std::istream> stream_;
  std::string name_;
};

/// Returns the program's standard input as a source. Unlike `std::cin`, it tells a failed read from the end of the
/// input.
Source standard_input();

namespace detail {

/// Fills as much of `bytes` as the source has, and returns how much that is.
std::size_t read_into(const Source& source, std::span<char> bytes);

/// Up to `most` bytes. The string grows with what the stream really holds.
std::string read_bytes(const Source& source, std::uint64_t most);

}  // namespace detail
}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/io/impl/source.hpp"
#endif
