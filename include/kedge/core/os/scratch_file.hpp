#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <span>
#include <string>

#include "kedge/core/os/file.hpp"

namespace kedge::detail {

/// A file that loses its name as soon as it is open, so that not even a killed program leaves it behind.
class ScratchFile {
 public:
  /// An empty `folder` means the system's one for temporary files.
  explicit ScratchFile(const std::filesystem::path& folder)
      : path_(unique_name_in(folder.empty() ? temporary_folder() : folder, ".scratch")),
        name_("a scratch file in " + path_.parent_path().string()),
        file_("make", name_, [&] { return os::open_nameless(path_); }) {}

  /// Both return the offset that follows. Any thread may call them.
  template <class T>
  std::int64_t write(std::int64_t offset, std::span<const T> items) {
    const std::scoped_lock lock(mutex_);
    file_.seek(offset);
    file_.write({reinterpret_cast<const char*>(items.data()), items.size_bytes()});
    return offset + static_cast<std::int64_t>(items.size_bytes());
  }

  template <class T>
  std::int64_t read(std::int64_t offset, std::span<T> items) {
    const std::scoped_lock lock(mutex_);
    file_.seek(offset);
    for (std::span rest(reinterpret_cast<char*>(items.data()), items.size_bytes()); !rest.empty();) {
      const std::size_t size = file_.read_some(rest);
      require(size > 0, "cannot read ", name_, ": it ends early");
      rest = rest.subspan(size);
    }
    return offset + static_cast<std::int64_t>(items.size_bytes());
  }

 private:
  static std::filesystem::path temporary_folder() {
    std::error_code error;
    std::filesystem::path folder = std::filesystem::temp_directory_path(error);
    require(!error, "cannot make a scratch file in the temporary folder: ", error.message());
    return folder;
  }

  std::filesystem::path path_;
  std::string name_;
  File file_;
  std::mutex mutex_;
};

}  // namespace kedge::detail
