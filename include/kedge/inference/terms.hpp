#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "kedge/core/error.hpp"
#include "kedge/inference/model_shape.hpp"

namespace kedge::detail {

/// What errors call a functor: its `name` member if it has one.
template <class Functor>
std::string name_of(const Functor& functor, const std::string& fallback) {
  if constexpr (requires { std::string(functor.name); }) {
    return std::string(functor.name);
  } else {
    return fallback;
  }
}

/// Lets a functor refuse a model before any work is done.
template <class Functor>
void check_functor(const Functor& functor, const ModelShape& shape) {
  constexpr bool has_check = requires { functor.check(shape); };
  static_assert(
      has_check || !requires { &Functor::check; }, "a functor's check must be check(const ModelShape&) const");
  if constexpr (has_check) {
    functor.check(shape);
  }
}

/// The regularizers of one matrix with their types erased. `View` is a `ThetaRow` or a `PhiBlock`.
template <class View>
class Terms {
 public:
  void append(std::string name, std::function<void(View&)> add, bool is_prior) {
    (is_prior ? priors_ : others_).push_back({std::move(name), std::move(add)});
  }

  [[nodiscard]] bool empty() const { return priors_.empty() && others_.empty(); }

  [[nodiscard]] bool has_only_priors() const { return others_.empty(); }

  /// Apart, because the gradient M-step treats them differently.
  void add_priors_to(View& view) const { add_all(priors_, view); }
  void add_others_to(View& view) const { add_all(others_, view); }

  void add_to(View& view) const {
    add_others_to(view);
    add_priors_to(view);
  }

 private:
  struct Term {
    std::string name;
    std::function<void(View&)> add;
  };

  // One bad entry spoils a sum, and sums are vectorised where Eigen's allFinite is not.
  template <class Array>
  static bool is_finite(const Array& array) {
    typename View::Scalar total = 0;
    for (Index i = 0; i < array.rows(); ++i) {
      total += array.row(i).sum();
    }
    return std::isfinite(total);
  }

  static void add_all(const std::vector<Term>& terms, View& view) {
    for (const Term& term : terms) {
      term.add(view);
      require(is_finite(view.term), term.name, " gave NaN or infinity in pass ", view.pass);
    }
  }

  std::vector<Term> priors_;
  std::vector<Term> others_;
};

}  // namespace kedge::detail
