#pragma once

#include <algorithm>
#include <deque>
#include <filesystem>
#include <set>
#include <vector>

#include "kedge/core/error.hpp"

namespace kedge {
namespace detail {

/// The real places of the folders that hold this one. None if it is missing.
inline std::set<std::filesystem::path> folders_above(const std::filesystem::path& folder) {
  std::set<std::filesystem::path> above;
  std::error_code missing;
  for (auto path = std::filesystem::canonical(folder, missing); path.has_relative_path();) {
    path = path.parent_path();
    above.insert(path);
  }
  return above;
}

}  // namespace detail

/// What `read_text_folder` reads.
struct FolderContents {
  /// In order. Each path begins with the folder's, as that was given.
  std::vector<std::filesystem::path> files;
  /// The real places of the folder and its subfolders, which a link can put anywhere.
  std::set<std::filesystem::path> folders;
};

/// The files below a folder, but for names that start with a dot. Links are followed, and a subfolder is listed once,
/// however many lead to it. Pipes, sockets and devices are passed over, as is a link to a folder above, which is a
/// loop. Throws on a broken link.
inline FolderContents list_folder(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  FolderContents contents;
  const std::set<fs::path> above = detail::folders_above(folder);
  // Links wait at the back, so that a subfolder goes by its own name where it has one.
  for (std::deque<fs::path> waiting{folder}; !waiting.empty();) {
    const fs::path next = std::move(waiting.front());
    waiting.pop_front();
    try {
      if (const fs::path real = fs::canonical(next); above.contains(real) || !contents.folders.insert(real).second) {
        continue;
      }
      std::set<fs::path> entries;
      for (const fs::directory_entry& entry : fs::directory_iterator(next)) {
        if (!entry.path().filename().string().starts_with('.')) {
          entries.insert(entry.path());
        }
      }
      for (const fs::path& path : entries) {
        const fs::file_status status = fs::status(path);
        detail::require(fs::exists(status), "cannot read ", path.string(), ": it is a broken link");
        if (fs::is_directory(status)) {
          waiting.insert(fs::is_symlink(path) ? waiting.end() : waiting.begin(), path);
        } else if (fs::is_regular_file(status)) {
          contents.files.push_back(path);
        }
      }
    } catch (const fs::filesystem_error& error) {
      detail::fail("cannot read ", (error.path1().empty() ? next : error.path1()).string(), ": ",
                   error.code().message());
    }
  }
  std::ranges::sort(contents.files);
  return contents;
}

}  // namespace kedge
