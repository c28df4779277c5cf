#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "kedge/core/error.hpp"
#include "kedge/core/parallel.hpp"
#include "kedge/model/model_shape.hpp"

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

/// The part of Phi or Theta in which a prior takes the place of the default one.
struct PriorScope {
  bool is_on_phi = false;
  /// Without a value, all.
  std::optional<std::vector<Index>> topics{};
  std::optional<std::string> modality{};
};

/// A model with no history calls with pass 0, and is past any schedule.
inline double factor_in(const std::vector<double>& schedule, Index pass) {
  return pass >= 1 && pass <= std::ssize(schedule) ? at(schedule, pass - 1) : schedule.back();
}

/// Which matrices a regularizer has a term for, and for which of them that term is a prior.
struct Roles {
  bool phi = false;
  bool theta = false;
  bool phi_prior = false;
  bool theta_prior = false;
  /// The first pass from which its strength no longer changes; 0 if it never does.
  int steady_from = 0;
  /// Its term is sized against the counts, which the gradient M-step would undo.
  bool relative = false;
  std::vector<PriorScope> scopes{};
  /// Of one regularizer, not a list: the factor on its strength in each pass, and the last from then on.
  std::vector<double> schedule{1};

  Roles& operator|=(const Roles& other) {
    phi = phi || other.phi;
    theta = theta || other.theta;
    phi_prior = phi_prior || other.phi_prior;
    theta_prior = theta_prior || other.theta_prior;
    steady_from = std::max(steady_from, other.steady_from);
    relative = relative || other.relative;
    scopes.insert(scopes.end(), other.scopes.begin(), other.scopes.end());
    return *this;
  }

  /// For each topic, 1 where no prior reaches and otherwise 0: of Phi in the given modality, or of Theta without one.
  [[nodiscard]] std::vector<double> left_to_default(Index topics,
                                                    const std::optional<std::string>& modality = {}) const {
    std::vector<double> is_left(to_size(topics), 1);
    for (const PriorScope& scope : scopes) {
      if (scope.is_on_phi == modality.has_value() && (!scope.modality || scope.modality == modality)) {
        for (const Index topic : scope.topics.value_or(ids_in({0, topics}))) {
          at(is_left, topic) = 0;
        }
      }
    }
    return is_left;
  }
};

/// Lists and adaptors know their `roles` at run time. For any other functor they follow from its members.
template <class Functor>
Roles roles_of(const Functor& functor, bool has_phi_term, bool has_theta_term) {
  Roles roles{has_phi_term, has_theta_term};
  if constexpr (requires {
                  { functor.roles() } -> std::same_as<Roles>;
                }) {
    roles = functor.roles();
  } else if constexpr (requires { functor.is_prior; }) {
    roles.phi_prior = has_phi_term && functor.is_prior;
    roles.theta_prior = has_theta_term && functor.is_prior;
    for (const bool is_on_phi : {true, false}) {
      if (is_on_phi ? roles.phi_prior : roles.theta_prior) {
        roles.scopes.emplace_back().is_on_phi = is_on_phi;
      }
    }
  }
  return roles;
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
