#pragma once

// The one place where files are opened for writing, and put in their place.

#include <algorithm>
#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "kedge/core/os/destination.hpp"
#include "kedge/core/os/draft.hpp"
#include "kedge/core/os/file.hpp"

namespace kedge::detail {

/// A file that takes the place of `path` only on `commit`, so that a failed or killed write, or a power cut, leaves the
/// old one whole. The old one's links, owner and permissions stay.
class OutputFile {
 public:
  using Writer = std::function<void(std::ostream&)>;

  /// It is drafted under a hidden, unique name, or under its own with `draft_ending` added.
  explicit OutputFile(const std::filesystem::path& path, const std::string& draft_ending = {})
      : name_(path.string()), destination_(destination_of(path)) {
    const std::filesystem::path& target = destination_.file;
    if (destination_.is_direct) {
      const std::optional<int> descriptor = destination_.descriptor;
      file_.emplace("write", name_,
                    [&] { return descriptor ? os::duplicate_to_write(*descriptor) : os::open(target, O_WRONLY); });
      return;
    }
    const bool is_new = !std::filesystem::exists(target);
    if (!is_new) {
      require_replaceable();
    }
    const auto& draft = draft_
                            .emplace(draft_ending.empty() ? unique_name_in(target.parent_path(), ".part")
                                                          : std::filesystem::path(target) += draft_ending)
                            .path();
    std::error_code ignored;
    std::filesystem::remove(draft, ignored);
    file_.emplace("write", name_, [&] {
      return os::open(draft, O_WRONLY | O_CREAT | O_EXCL, is_new ? os::for_anyone : os::for_owner);
    });
    os::copy_owner_and_mode(target, file_->descriptor());
  }

  /// Writes all of it. Call it once.
  void write(const Writer& writer) {
    File& file = *file_;  // NOLINT(bugprone-unchecked-optional-access): the constructor opens it
    try {
      PushStream stream([&](std::string_view bytes) { file.write(bytes); });
      writer(stream);
      require(stream.flush().good(), "cannot write ", name_);
    } catch (const std::ios::failure& error) {
      fail("cannot write ", name_, ": ", error.what());
    }
    if (draft_) {
      file.sync();
    }
    file.close();
    is_whole_ = true;
  }

  void commit() {
    require(is_whole_, "cannot write ", name_, ": it was not finished");
    if (!draft_) {
      return;
    }
    const std::filesystem::path folder = destination_.file.parent_path();
    std::error_code error;
    std::filesystem::rename(draft_->path(), destination_.file, error);
    require(!error, "cannot write ", name_, ": ", error ? error.message() : "");
    // Makes the new name last. If that fails, a power cut brings back the old file, which is whole too.
    if (const int opened = os::open(folder, O_RDONLY); opened >= 0) {
      os::sync(opened);
      ::close(opened);
    }
  }

  /// Commits all, or if one fails leaves all as they were.
  static void commit_together(std::deque<OutputFile>& files) {
    const os::DelaySignals delay;
    try {
      for (OutputFile& file : files) {
        if (&file != &files.back()) {
          file.keep_old();
        }
        file.commit();
        file.is_committed_ = true;
      }
    } catch (...) {
      std::ranges::for_each(files, &OutputFile::restore_old);
      throw;
    }
  }

 private:
  void require_replaceable() const {
    using std::filesystem::perms;
    // Root may write anything, but means what a read-only file says.
    constexpr perms writing = perms::owner_write | perms::group_write | perms::others_write;
    require((std::filesystem::status(destination_.file).permissions() & writing) != perms::none, "cannot write ", name_,
            ": it is read-only");
    checked_call(os::check_replaceable(destination_.file), "write over", name_);
  }

  void keep_old() {
    if (draft_ && std::filesystem::exists(destination_.file)) {
      const std::filesystem::path& old = old_.emplace(unique_name_in(destination_.file.parent_path(), ".old")).path();
      std::error_code error;
      std::filesystem::create_hard_link(destination_.file, old, error);
      if (error) {
        std::filesystem::rename(destination_.file, old, error);
      }
      require(!error, "cannot write ", name_, ": ", error ? error.message() : "");
    }
  }

  void restore_old() noexcept {
    std::error_code ignored;
    if (old_) {
      std::filesystem::rename(old_->path(), destination_.file, ignored);
    } else if (draft_ && is_committed_) {
      std::filesystem::remove(destination_.file, ignored);
    }
  }

  std::string name_;
  Destination destination_;
  std::optional<Draft> draft_;
  std::optional<Draft> old_;
  std::optional<File> file_;
  bool is_whole_ = false;
  bool is_committed_ = false;
};

inline void write_file(const std::filesystem::path& path, const OutputFile::Writer& writer) {
  OutputFile file(path);
  file.write(writer);
  file.commit();
}

}  // namespace kedge::detail
