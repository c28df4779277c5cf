#pragma once

#include <memory>
#include <utility>

namespace kedge::detail {

/// Holds one value, which a copy copies. Only the constructor needs the value's type to be complete, so a class that
/// has a box as its member can keep that type out of its header.
template <class T>
class Boxed {
 public:
  template <class... Arguments>
  explicit Boxed(std::in_place_t /*tag*/, Arguments&&... arguments)
      : value_(new T(std::forward<Arguments>(arguments)...), [](T* value) { delete value; }),
        copy_([](const T& value) { return new T(value); }) {}

  Boxed(const Boxed& other) : value_(other.copy_(*other), other.value_.get_deleter()), copy_(other.copy_) {}
  Boxed(Boxed&&) noexcept = default;
  Boxed& operator=(const Boxed& other) {
    *this = Boxed(other);
    return *this;
  }
  Boxed& operator=(Boxed&&) noexcept = default;
  ~Boxed() = default;

  T& operator*() { return *value_; }
  const T& operator*() const { return *value_; }
  T* operator->() { return value_.get(); }
  const T* operator->() const { return value_.get(); }

 private:
  std::unique_ptr<T, void (*)(T*)> value_;
  T* (*copy_)(const T&);
};

}  // namespace kedge::detail
