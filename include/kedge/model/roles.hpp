#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "kedge/core/parallel.hpp"

namespace kedge {

enum class Side : std::uint8_t { phi, theta };

/// A part of Phi or Theta.
struct Scope {
  Side side = Side::theta;
  /// Without a value, all.
  std::optional<std::vector<Index>> topics{};
  std::optional<std::string> modality{};
};

/// What a trainer must know of a regularizer besides its terms. For most it follows from their members. One that wraps
/// another, or is a prior in only some of the three ways below, says so by a member `Roles roles() const`.
struct Roles {
  /// The matrices that it has a term for.
  bool phi = false;
  bool theta = false;
  /// Its term is right as it is in every kind of `MStep`, as that of smoothing is.
  bool exact_on_phi = false;
  bool exact_on_theta = false;
  /// Where it takes the place of the default smoothing.
  std::vector<Scope> replaces{};
  /// The model keeps its term for an empty document, for `transform`.
  bool is_saved = false;
  /// The first pass from which its strength no longer changes; 0 if it never does.
  int steady_from = 0;
  /// Its term is sized against the counts, which the gradient M-step would undo.
  bool relative = false;
  /// Of one regularizer, not a list: the factor on its strength in each pass, and the last from then on.
  std::vector<double> schedule{1};

  /// Makes them those of a list with one more member.
  Roles& operator|=(const Roles& other) {
    phi = phi || other.phi;
    theta = theta || other.theta;
    exact_on_phi = exact_on_phi || other.exact_on_phi;
    exact_on_theta = exact_on_theta || other.exact_on_theta;
    replaces.insert(replaces.end(), other.replaces.begin(), other.replaces.end());
    is_saved = is_saved || other.is_saved;
    steady_from = std::max(steady_from, other.steady_from);
    relative = relative || other.relative;
    return *this;
  }

  [[nodiscard]] bool replaces_on(Side side) const { return std::ranges::count(replaces, side, &Scope::side) > 0; }
};

namespace detail {

/// A model with no history calls with pass 0, and is past any schedule.
inline double factor_in(const std::vector<double>& schedule, Index pass) {
  return pass >= 1 && pass <= std::ssize(schedule) ? at(schedule, pass - 1) : schedule.back();
}

/// For each topic, 1 where nothing replaces the default and otherwise 0: of Phi in a modality, or of Theta without one.
inline std::vector<double> left_to_default(const Roles& roles, Index topics,
                                           const std::optional<std::string>& modality = {}) {
  std::vector<double> is_left(to_size(topics), 1);
  for (const Scope& scope : roles.replaces) {
    if ((scope.side == Side::phi) == modality.has_value() && (!scope.modality || scope.modality == modality)) {
      for (const Index topic : scope.topics.value_or(ids_in({0, topics}))) {
        require(topic >= 0 && topic < topics, "the topics of a scope must be from 0 to ", topics - 1, ", got ", topic);
        at(is_left, topic) = 0;
      }
    }
  }
  return is_left;
}

template <class Functor>
Roles roles_of(const Functor& functor, bool has_phi_term, bool has_theta_term) {
  Roles roles{has_phi_term, has_theta_term};
  if constexpr (requires {
                  { functor.roles() } -> std::same_as<Roles>;
                }) {
    roles = functor.roles();
    // An adaptor may pass on the roles of a term that it does not pass on.
    roles.phi = roles.phi && has_phi_term;
    roles.theta = roles.theta && has_theta_term;
  } else if constexpr (requires { functor.is_prior; }) {
    roles.exact_on_phi = has_phi_term && functor.is_prior;
    roles.exact_on_theta = roles.is_saved = has_theta_term && functor.is_prior;
    if (roles.exact_on_phi) {
      roles.replaces.push_back({.side = Side::phi});
    }
    if (roles.exact_on_theta) {
      roles.replaces.push_back({.side = Side::theta});
    }
  }
  return roles;
}

}  // namespace detail
}  // namespace kedge
