#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "kedge/core/os/scratch_file.hpp"

namespace kedge::detail {

/// Bytes that are written once and read many times. They move to a scratch file when they outgrow a limit.
class Spool {
 public:
  static constexpr std::size_t usual_limit = std::size_t{32} << 20U;

  /// An empty `folder` means the system's one for temporary files.
  explicit Spool(std::filesystem::path folder = {}, std::size_t limit = usual_limit)
      : folder_(std::move(folder)), limit_(limit) {}

  void append(std::string_view bytes) {
    if (!file_ && held_.size() + bytes.size() > limit_) {
      file_ = std::make_unique<ScratchFile>(folder_);
      file_->write<char>(0, std::exchange(held_, {}));
    }
    if (file_) {
      file_->write<char>(size_, bytes);
    } else {
      held_ += bytes;
    }
    size_ += std::ssize(bytes);
  }

  /// Fills as much of `out` as there are bytes from `offset` on, and returns how many that is.
  [[nodiscard]] std::size_t read(std::int64_t offset, std::span<char> out) const {
    out = out.first(std::min(out.size(), static_cast<std::size_t>(size_ - offset)));
    if (file_) {
      file_->read(offset, out);
    } else {
      held_.copy(out.data(), out.size(), static_cast<std::size_t>(offset));
    }
    return out.size();
  }

  [[nodiscard]] std::int64_t size() const { return size_; }

 private:
  std::filesystem::path folder_;
  std::size_t limit_;
  std::string held_;
  std::unique_ptr<ScratchFile> file_;
  std::int64_t size_ = 0;
};

}  // namespace kedge::detail
