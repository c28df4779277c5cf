#pragma once

#include <algorithm>
#include <deque>
#include <filesystem>
#include <set>
#include <vector>

#include "kedge/core/error.hpp"

namespace kedge {

/// What `read_text_folder` reads.
struct FolderContents {
  /// In order. Each path begins with the folder's, as that was given.
  std::vector<std::filesystem::path> files;
  /// The real places of the folder and its subfolders, which a link can put anywhere.
  std::set<std::filesystem::path> folders;
};

/// The files below a folder, but for names that start with a dot. Links are followed, and a subfolder is listed once,
/// however many lead to it. Pipes, sockets and devices are passed over. Throws on a broken link.
inline FolderContents list_folder(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  FolderContents contents;
  // Links wait at the back, so that a subfolder goes by its own name where it has one.
  for (std::deque<fs::path> waiting{folder}; !waiting.empty();) {
    const fs::path next = std::move(waiting.front());
    waiting.pop_front();
    try {
      if (!contents.folders.insert(fs::canonical(next)).second) {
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
