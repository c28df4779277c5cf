#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <random>
#include <span>
#include <string>

#include "kedge/core/files.hpp"

namespace kedge::detail {

/// A file that loses its name as soon as it is open, so that not even a killed program leaves it behind.
class ScratchFile {
 public:
  /// An empty `folder` means the system's one for temporary files.
  explicit ScratchFile(const std::filesystem::path& folder) {
    namespace fs = std::filesystem;
    try {
      folder_ = folder.empty() ? fs::temp_directory_path() : folder;
      // A folder can be made exclusively and privately, which a stream's file cannot.
      const fs::path own = folder_ / concat(".kedge-", std::random_device{}(), std::random_device{}());
      require(fs::create_directory(own), "cannot make a scratch file, as ", own.string(), " exists");
      fs::permissions(own, fs::perms::owner_all);
      errno = 0;
      stream_.open(own / "scratch", std::ios::binary | std::ios::in | std::ios::out | std::ios::trunc);
      const std::string cause = last_system_error();
      fs::remove_all(own);
      require(stream_.is_open(), "cannot make a scratch file in ", folder_.string(), ": ", cause);
    } catch (const fs::filesystem_error& error) {
      fail("cannot make a scratch file in ", folder_.empty() ? "the temporary folder" : folder_.string(), ": ",
           error.code().message());
    }
  }

  /// Both return the offset that follows. Any thread may call them.
  template <class T>
  std::int64_t write(std::int64_t offset, std::span<const T> items) {
    const std::scoped_lock lock(mutex_);
    const auto size = static_cast<std::streamsize>(items.size_bytes());
    errno = 0;
    stream_.seekp(offset).write(reinterpret_cast<const char*>(items.data()), size).flush();
    check("write to");
    return offset + size;
  }

  template <class T>
  std::int64_t read(std::int64_t offset, std::span<T> items) {
    const std::scoped_lock lock(mutex_);
    const auto size = static_cast<std::streamsize>(items.size_bytes());
    errno = 0;
    stream_.seekg(offset).read(reinterpret_cast<char*>(items.data()), size);
    check("read");
    return offset + size;
  }

  /// For one reader, from the start.
  std::istream& rewound() {
    stream_.clear();
    return stream_.seekg(0);
  }

 private:
  void check(const char* action) {
    if (stream_.fail()) {
      const std::string cause = last_system_error();
      stream_.clear();
      fail("cannot ", action, " a scratch file in ", folder_.string(), ": ", cause);
    }
  }

  std::filesystem::path folder_;
  std::mutex mutex_;
  std::fstream stream_;
};

}  // namespace kedge::detail
