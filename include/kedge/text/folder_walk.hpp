#pragma once

#if __has_include(<fnmatch.h>)
#include <fnmatch.h>
#endif

#include <algorithm>
#include <array>
#include <deque>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "kedge/core/error.hpp"
#include "kedge/core/strings/ascii.hpp"
#include "kedge/core/strings/printable.hpp"
#include "kedge/text/folder_options.hpp"

namespace kedge::detail {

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

/// Whether Windows, macOS or Office leaves it in folders unasked.
inline bool is_system_file(std::string name) {
  constexpr std::array names{
      "desktop.ini", "thumbs.db", "ehthumbs.db", "__macosx", "$recycle.bin", "system volume information", "icon\r"};
  name = in_ascii_lower(std::move(name));
  return name.starts_with("~$") || std::ranges::count(names, name) > 0;
}

inline bool matches_pattern(const std::filesystem::path& within, const std::string& pattern) {
  const bool is_path = pattern.find('/') != std::string::npos;
  const std::string name = is_path ? within.generic_string() : within.filename().string();
#if __has_include(<fnmatch.h>)
  return ::fnmatch(pattern.c_str() + (pattern.starts_with("./") ? 2 : 0), name.c_str(), FNM_PATHNAME) == 0;
#else
  fail("cannot match ", name, " to a pattern, as this system has no fnmatch");
#endif
}

/// One error for all that cannot be read, so that a folder is not mended a file a run.
inline void require_no_faults(const std::filesystem::path& folder, const std::vector<std::string>& faults,
                              std::string_view advice = "") {
  constexpr std::size_t most_listed = 20;
  std::string list;
  for (std::size_t i = 0; i < std::min(faults.size(), most_listed); ++i) {
    list.append(i > 0 ? "; " : "").append(faults[i]);
  }
  require(faults.size() != 1, "cannot read ", list, advice);
  require(faults.empty(), "cannot read ", faults.size(), " files in ", folder.string(), ": ", list,
          faults.size() > most_listed ? concat("; and ", faults.size() - most_listed, " more") : "", advice);
}

/// Lists a folder, and goes on past what it cannot read.
class FolderWalk {
 public:
  FolderWalk(std::filesystem::path folder, FolderOptions options)
      : folder_(std::move(folder)), patterns_(std::move(options.patterns)), unused_(patterns_) {
    const std::set<std::filesystem::path> above = folders_above(folder_);
    for (waiting_ = {folder_}; !waiting_.empty();) {
      const std::filesystem::path next = std::move(waiting_.front());
      waiting_.pop_front();
      try {
        if (const auto real = canonical(next); !above.contains(real) && contents.folders.insert(real).second) {
          add_entries(next);
        }
      } catch (const std::filesystem::filesystem_error& error) {
        faults.push_back(concat(next.string(), ": ", error.code().message()));
      }
    }
    std::ranges::sort(contents.files);
    require(unused_.empty() || !faults.empty(), "no file in ", folder_.string(), " matches ", excerpts(unused_),
            "; `patterns` heed case, and are matched to a file's name, or to its path within the folder if "
            "they have a slash");
  }

  FolderContents contents;
  /// Each is a path and a cause.
  std::vector<std::string> faults;

 private:
  void add_entries(const std::filesystem::path& parent) {
    std::set<std::filesystem::path> entries;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(parent)) {
      if (!entry.path().filename().string().starts_with('.')) {
        entries.insert(entry.path());
      }
    }
    for (const std::filesystem::path& path : entries) {
      add(path);
    }
  }

  void add(const std::filesystem::path& path) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (is_system_file(path.filename().string())) {
      contents.system_files.push_back(path);
    } else if (fs::is_directory(status)) {
      // Links wait at the back, so that a subfolder goes by its own name where it has one.
      waiting_.insert(fs::is_symlink(path) ? waiting_.end() : waiting_.begin(), path);
    } else if (!is_picked(path)) {
      contents.unmatched_files.push_back(path);
    } else if (!fs::exists(status)) {
      const bool is_broken = status.type() == fs::file_type::not_found;
      faults.push_back(concat(path.string(), ": ", is_broken ? "it is a broken link" : error.message()));
    } else if (fs::is_regular_file(status)) {
      contents.files.push_back(path);
    }
  }

  bool is_picked(const std::filesystem::path& path) {
    const auto matches = [&](const std::string& pattern) {
      return matches_pattern(path.lexically_relative(folder_), pattern);
    };
    std::erase_if(unused_, matches);
    return patterns_.empty() || std::ranges::any_of(patterns_, matches);
  }

  std::filesystem::path folder_;
  std::vector<std::string> patterns_;
  std::vector<std::string> unused_;
  std::deque<std::filesystem::path> waiting_;
};

}  // namespace kedge::detail
