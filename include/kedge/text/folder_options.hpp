#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace kedge {

/// These options say which files of a folder are read.
struct FolderOptions {
  /// If there are any patterns, only files that match one are read. They are as in a shell, such as `*.txt`. A pattern
  /// is matched to the file's name, or to its path within the folder if the pattern has a slash.
  std::vector<std::string> patterns{};
};

/// `list_folder()` returns what `read_text_folder()` would read and pass over.
struct FolderContents {
  /// These files are read, in this order. Each path begins with the folder's path, as that was given.
  std::vector<std::filesystem::path> files;
  /// The real places of the folder and its subfolders, which a link can put anywhere.
  std::set<std::filesystem::path> folders;
  /// These files and subfolders were passed over as a system's own, such as desktop.ini.
  std::vector<std::filesystem::path> system_files;
  /// These files were passed over because they match no pattern.
  std::vector<std::filesystem::path> unmatched_files;
};

}  // namespace kedge
