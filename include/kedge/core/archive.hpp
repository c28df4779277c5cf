#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "kedge/core/padded_matrix.hpp"

namespace kedge::detail {

/// Saves or restores state as it lies in memory, so that one function lists what a checkpoint holds for both.
class Archive {
 public:
  using Transfer = std::function<void(std::span<char>)>;

  Archive(bool is_loading, Transfer transfer) : is_loading_(is_loading), transfer_(std::move(transfer)) {}

  [[nodiscard]] bool is_loading() const { return is_loading_; }

  template <class... Items>
  void operator()(Items&... items) {
    (one(items), ...);
  }

  /// Their number is not kept.
  template <class T>
    requires std::is_trivially_copyable_v<T>
  void items(std::span<T> items) {
    transfer_({reinterpret_cast<char*>(items.data()), items.size_bytes()});
  }

 private:
  template <class T>
    requires std::is_trivially_copyable_v<T>
  void one(T& value) {
    items(std::span<T>(&value, 1));
  }

  template <class T>
  void one(std::vector<T>& list) {
    std::size_t size = list.size();
    one(size);
    list.resize(size);
    items(std::span(list));
  }

  // Matrices have their size already.
  template <Real Scalar>
  void one(PaddedMatrix<Scalar>& matrix) {
    items(std::span(matrix.data(), to_size(matrix.rows() * matrix.stride())));
  }

  template <class Derived>
  void one(Eigen::PlainObjectBase<Derived>& matrix) {
    items(std::span(matrix.data(), to_size(matrix.size())));
  }

  bool is_loading_;
  Transfer transfer_;
};

/// What `transfer` saves.
inline std::vector<char> to_bytes(FunctionRef<void(Archive&)> transfer) {
  std::vector<char> bytes;
  Archive archive(false, [&](std::span<char> part) { bytes.insert(bytes.end(), part.begin(), part.end()); });
  transfer(archive);
  return bytes;
}

/// Throws with `mismatch` unless `transfer` loads exactly these bytes.
inline void from_bytes(std::span<const char> bytes, std::string_view mismatch, FunctionRef<void(Archive&)> transfer) {
  Archive archive(true, [&](std::span<char> part) {
    require(part.size() <= bytes.size(), mismatch);
    std::ranges::copy(bytes.first(part.size()), part.begin());
    bytes = bytes.subspan(part.size());
  });
  transfer(archive);
  require(bytes.empty(), mismatch);
}

}  // namespace kedge::detail
