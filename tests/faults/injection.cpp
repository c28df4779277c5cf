#include "injection.hpp"

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>

namespace kedge::test {
namespace {

Fault injected;
long* injected_calls = nullptr;

bool fails(Call call, int cause) {
  if (injected_calls == nullptr || call != injected.call) {
    return false;
  }
  const long number = ++*injected_calls;
  if (number == injected.number || (injected.is_lasting && number > injected.number)) {
    errno = cause;
    return true;
  }
  return false;
}

bool lacks_memory() { return fails(Call::allocation, ENOMEM); }

}  // namespace

void inject(const Fault& fault, long* calls) {
  injected = fault;
  injected_calls = calls;
}

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,readability-inconsistent-*): glibc's names
extern "C" {

void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* old, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);

void* malloc(std::size_t size) noexcept { return lacks_memory() ? nullptr : __libc_malloc(size); }
void* calloc(std::size_t count, std::size_t size) noexcept {
  return lacks_memory() ? nullptr : __libc_calloc(count, size);
}
void* realloc(void* old, std::size_t size) noexcept { return lacks_memory() ? nullptr : __libc_realloc(old, size); }

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  return lacks_memory() ? nullptr : __libc_memalign(alignment, size);
}

// Both move few bytes at a time, so that a failure can come anywhere in a small file.
constexpr std::size_t most_bytes = 61;

ssize_t read(int file, void* bytes, std::size_t size) {
  return fails(Call::read, EIO) ? -1 : syscall(SYS_read, file, bytes, size < most_bytes ? size : most_bytes);
}

ssize_t write(int file, const void* bytes, std::size_t size) {
  return fails(Call::write, ENOSPC) ? -1 : syscall(SYS_write, file, bytes, size < most_bytes ? size : most_bytes);
}

// Thousands of runs need not wait for the disk.
int fsync(int /*file*/) { return fails(Call::write, EIO) ? -1 : 0; }

int rename(const char* from, const char* to) noexcept {
  return fails(Call::write, EIO) ? -1 : static_cast<int>(syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, 0));
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,readability-inconsistent-*)

}  // namespace kedge::test
