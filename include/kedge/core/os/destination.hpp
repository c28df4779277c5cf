#pragma once

// What writing to a path would do.

#include <filesystem>
#include <optional>

namespace kedge {

/// This describes what writing to a path would touch.
struct Destination {
  /// The path is absolute and has all links resolved, even a link to a file that does not exist yet.
  std::filesystem::path file{};
  /// Set if the path names an open file descriptor, as /dev/stdout does.
  std::optional<int> descriptor{};
  /// True for a descriptor, pipe or device, which is written directly. Any other file is written as a draft,
  /// which then replaces the old file.
  bool is_direct = false;
};

/// Finds what writing to `path` would touch. Throws if the path is empty, a folder or a loop of links.
Destination destination_of(const std::filesystem::path& path);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/core/os/impl/destination.hpp"
#endif
