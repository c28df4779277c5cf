#pragma once

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "kedge/core/error.hpp"
#include "kedge/core/os/streams.hpp"
#include "kedge/core/os/system.hpp"

namespace kedge::detail {

/// Throws "cannot ACTION NAME: cause" if a system call has just returned -1.
template <class Result>
Result checked_call(Result result, const char* action, const std::string& name) {
  if (result < 0) {
    const std::error_code cause(errno, std::generic_category());
    fail("cannot ", action, ' ', name, ": ", cause.message());
  }
  return result;
}

/// A hidden name in `folder` that no other file is likely to have.
inline std::filesystem::path unique_name_in(const std::filesystem::path& folder, std::string_view ending) {
  std::random_device random;
  return folder / concat(".kedge-", random(), '-', random(), ending);
}

/// An open file. Every failure throws, with the file's name and the cause.
class File {
 public:
  /// `open` returns a descriptor, or -1. Errors say "cannot ACTION NAME".
  template <class Open>
  File(const char* action, std::string name, const Open& open)
      : name_(std::move(name)), descriptor_(checked_call(open(), action, name_)) {}

  ~File() {
    if (descriptor_ >= 0) {
      ::close(descriptor_);
    }
  }

  File(const File&) = delete;
  File& operator=(const File&) = delete;

  [[nodiscard]] int descriptor() const { return descriptor_; }

  /// Returns the bytes read, which are 0 only at the end.
  [[nodiscard]] std::size_t read_some(std::span<char> bytes) const {
    return transfer(false, [&] { return ::read(descriptor_, bytes.data(), at_once(bytes.size())); });
  }

  void write(std::string_view bytes) const {
    while (!bytes.empty()) {
      bytes.remove_prefix(transfer(true, [&] { return ::write(descriptor_, bytes.data(), at_once(bytes.size())); }));
    }
  }

  void seek(std::int64_t offset) const { checked_call(os::seek(descriptor_, offset), "seek in", name_); }

  /// Returns once what was written is on the disk.
  void sync() const { checked_call(os::sync(descriptor_), "write", name_); }

  /// A network file system may tell of a failed write only now.
  void close() { checked_call(::close(std::exchange(descriptor_, -1)), "write", name_); }

 private:
  static unsigned at_once(std::size_t size) { return static_cast<unsigned>(std::min<std::size_t>(size, 1U << 30U)); }

  template <class Call>
  [[nodiscard]] std::size_t transfer(bool is_writing, const Call& call) const {
    auto size = call();
    while (size < 0 && os::can_retry(descriptor_, is_writing)) {
      size = call();
    }
    return static_cast<std::size_t>(checked_call(size, is_writing ? "write" : "read", name_));
  }

  std::string name_;
  int descriptor_;
};

/// `open` is as for `File`.
template <class Open>
std::shared_ptr<std::istream> stream_of_file(std::string name, const Open& open) {
  const auto file = std::make_shared<const File>("read", std::move(name), open);
  return std::make_shared<PullStream>([file](std::span<char> bytes) { return file->read_some(bytes); });
}

inline std::shared_ptr<std::istream> open_to_read(const std::filesystem::path& path) {
  std::error_code ignored;
  require(!std::filesystem::is_directory(path, ignored), "cannot read ", path.string(), ": it is a directory");
  return stream_of_file(path.string(), [&] { return os::open(path, O_RDONLY); });
}

}  // namespace kedge::detail
