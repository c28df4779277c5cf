#pragma once

// The calls on files that standard C++ lacks. Each fails as POSIX's do, with -1 and errno.

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <csignal>
#include <cstdint>
#include <filesystem>

#ifdef _WIN32
#include <io.h>
#else
#include <poll.h>
#include <unistd.h>
#endif

namespace kedge::detail::os {

inline constexpr int for_anyone = 0666;
inline constexpr int for_owner = 0600;

#ifndef _WIN32

inline int open(const std::filesystem::path& path, int flags, int mode = 0) {
  return ::open(path.c_str(), flags | O_CLOEXEC | O_NOCTTY, mode);
}

/// Makes a file and takes its name away. Where an open file cannot lose its name, the system removes it on closing.
inline int open_nameless(const std::filesystem::path& path) {
  const int file = open(path, O_RDWR | O_CREAT | O_EXCL, for_owner);
  if (file >= 0) {
    ::unlink(path.c_str());
  }
  return file;
}

inline std::int64_t seek(int file, std::int64_t offset) { return ::lseek(file, offset, SEEK_SET); }

/// Some file systems have nothing to force out, and say so with an error.
inline int sync(int file) { return ::fsync(file) == 0 || errno == EINVAL || errno == ENOTSUP ? 0 : -1; }

/// After a failed read or write: whether to make it again. An inherited pipe may be set not to block.
inline bool can_retry(int file, bool is_writing) {
  pollfd ready{file, static_cast<short>(is_writing ? POLLOUT : POLLIN), 0};
  return errno == EINTR || (errno == EAGAIN && (::poll(&ready, 1, -1) >= 0 || errno == EINTR));
}

inline int duplicate_to_write(int file) {
  if ((::fcntl(file, F_GETFL) & O_ACCMODE) == O_RDONLY) {
    errno = EBADF;
    return -1;
  }
  return ::fcntl(file, F_DUPFD_CLOEXEC, 0);
}

/// In a sticky folder, such as /tmp, only its owner and the file's may rename over a file.
inline int check_replaceable(const std::filesystem::path& path) {
  struct stat file{};
  struct stat folder{};
  if (::faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0 || ::stat(path.c_str(), &file) != 0 ||
      ::stat(path.parent_path().c_str(), &folder) != 0) {
    return -1;
  }
  const uid_t user = ::geteuid();
  errno = EPERM;
  return (folder.st_mode & S_ISVTX) != 0 && user != 0 && user != file.st_uid && user != folder.st_uid ? -1 : 0;
}

/// As far as this user may, and the file system can.
inline void copy_owner_and_mode(const std::filesystem::path& from, int file) {
  struct stat old{};
  if (::stat(from.c_str(), &old) == 0) {
    [[maybe_unused]] const bool has_group =
        ::fchown(file, old.st_uid, old.st_gid) == 0 || ::fchown(file, static_cast<uid_t>(-1), old.st_gid) == 0;
    ::fchmod(file, old.st_mode & 0777U);
  }
}

/// Holds back this thread's signals for its lifetime.
class DelaySignals {
 public:
  DelaySignals() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &saved_);
  }
  ~DelaySignals() { pthread_sigmask(SIG_SETMASK, &saved_, nullptr); }
  DelaySignals(const DelaySignals&) = delete;
  DelaySignals& operator=(const DelaySignals&) = delete;

 private:
  sigset_t saved_{};
};

#else

inline int open(const std::filesystem::path& path, int flags, int mode = 0) {
  return ::_wopen(path.c_str(), flags | _O_BINARY | _O_NOINHERIT, mode & for_owner);
}
inline int open_nameless(const std::filesystem::path& path) {
  return open(path, O_RDWR | O_CREAT | O_EXCL | _O_TEMPORARY, for_owner);
}
inline std::int64_t seek(int file, std::int64_t offset) { return ::_lseeki64(file, offset, SEEK_SET); }
inline int sync(int file) { return ::_commit(file); }
inline bool can_retry(int /*file*/, bool /*is_writing*/) { return false; }
inline int duplicate_to_write(int file) { return ::_dup(file); }
inline int check_replaceable(const std::filesystem::path& path) { return ::_waccess(path.c_str(), 2); }
inline void copy_owner_and_mode(const std::filesystem::path& /*from*/, int /*file*/) {}
struct [[maybe_unused]] DelaySignals {};

#endif

}  // namespace kedge::detail::os
