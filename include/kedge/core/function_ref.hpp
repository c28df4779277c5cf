#pragma once

#include <concepts>
#include <utility>

namespace kedge::detail {

template <class Signature>
class FunctionRef;

/// A parameter that takes any function object which is called before the call returns. It does not own the object, so
/// never store one. A `std::function` would instantiate some twenty functions for each lambda, and this takes two.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
 public:
  template <class Function>
    requires(!std::same_as<Function, FunctionRef>)
  FunctionRef(const Function& function) : function_(&function), call_(&call<Function>) {}

  Result operator()(Arguments... arguments) const { return call_(function_, std::forward<Arguments>(arguments)...); }

 private:
  template <class Function>
  static Result call(const void* function, Arguments... arguments) {
    return static_cast<Result>((*static_cast<const Function*>(function))(std::forward<Arguments>(arguments)...));
  }

  const void* function_;
  Result (*call_)(const void*, Arguments...);
};

}  // namespace kedge::detail
