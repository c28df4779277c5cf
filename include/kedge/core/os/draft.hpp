#pragma once

#include <array>
#include <atomic>
#include <filesystem>
#include <string>
#include <system_error>
#include <utility>

namespace kedge::detail {

/// The name of a file that must not outlast this object, nor a program that a signal ends.
class Draft {
 public:
  explicit Draft(std::filesystem::path path) : path_(std::move(path)), name_(path_.string()) {
    for (Slot& slot : slots) {
      if (const char* free = nullptr; slot.compare_exchange_strong(free, name_.c_str())) {
        slot_ = &slot;
        break;
      }
    }
  }

  ~Draft() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
    if (slot_ != nullptr) {
      *slot_ = nullptr;
    }
  }

  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  static void remove_all() noexcept {
    for (const Slot& slot : slots) {
      if (const char* name = slot) {
        ::unlink(name);
      }
    }
  }

 private:
  using Slot = std::atomic<const char*>;

  // A signal handler can neither lock nor allocate.
  static inline std::array<Slot, 64> slots{};

  std::filesystem::path path_;
  std::string name_;
  Slot* slot_ = nullptr;
};

}  // namespace kedge::detail
