#pragma once

#include <cerrno>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <system_error>

#include "kedge/core/error.hpp"

namespace kedge::detail {

inline std::string last_system_error() {
  return errno != 0 ? std::generic_category().message(errno) : "input/output error";
}

inline std::ifstream open_to_read(const std::filesystem::path& path) {
  std::error_code ignored;
  require(!std::filesystem::is_directory(path, ignored), "cannot read ", path.string(), ": it is a directory");
  errno = 0;
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    const std::string cause = last_system_error();
    fail("cannot read ", path.string(), ": ", cause);
  }
  return file;
}

/// A file that replaces `path` only on `commit`, by renaming, so that a failed or killed write leaves the old one
/// whole. A device or pipe cannot be replaced, and is written directly.
class AtomicFile {
 public:
  /// The file is drafted under a hidden, unique name, or as `draft` if that is given.
  explicit AtomicFile(const std::filesystem::path& path, const std::filesystem::path& draft = {})
      : name_(path.string()) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    require(!path.empty(), "cannot write a file with an empty name");
    require(!fs::is_directory(status), "cannot write ", name_, ": it is a directory");
    if (!fs::exists(status) || fs::is_regular_file(status)) {
      // Through a link, so that the link survives.
      target_ = fs::exists(status) ? fs::canonical(path) : path;
      const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
      const std::string unique = concat(".kedge-", now, '-', reinterpret_cast<std::uintptr_t>(this), ".part");
      draft_ = draft.empty() ? target_.parent_path() / unique : draft;
    }
    errno = 0;
    stream_.open(draft_.empty() ? path : draft_, std::ios::binary);
    check();
    stream_.imbue(std::locale::classic());
    if (fs::is_regular_file(status)) {
      fs::permissions(draft_, status.permissions(), error);
    }
  }

  ~AtomicFile() {
    stream_.close();
    std::error_code ignored;
    std::filesystem::remove(draft_, ignored);
  }

  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  std::ostream& stream() { return stream_; }

  void commit() {
    stream_.close();
    check();
    if (!draft_.empty()) {
      std::error_code error;
      std::filesystem::rename(draft_, target_, error);
      require(!error, "cannot write ", name_, ": ", error.message());
    }
  }

 private:
  void check() const {
    if (stream_.fail()) {
      const std::string cause = last_system_error();
      fail("cannot write ", name_, ": ", cause);
    }
  }

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path draft_;
  std::ofstream stream_;
};

inline void write_file(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write) {
  AtomicFile file(path);
  write(file.stream());
  file.commit();
}

}  // namespace kedge::detail
