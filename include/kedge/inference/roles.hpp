#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "kedge/core/types.hpp"

namespace kedge {

/// One of the two matrices of a topic model.
enum class Side : std::uint8_t {
  /// Phi holds p(word | topic).
  phi,
  /// Theta holds p(topic | document).
  theta
};

/// A scope is a part of Phi or Theta.
struct Scope {
  /// The part lies in this matrix.
  Side side = Side::theta;
  /// The part covers these topics. Without a value it covers all topics.
  std::optional<std::vector<Index>> topics{};
  /// The part covers the words of this modality. Without a value it covers all modalities.
  std::optional<std::string> modality{};
};

/// What a trainer must know of a regularizer besides its terms. For most regularizers the roles follow from
/// their members.
///
/// A regularizer needs a member `Roles roles() const` if it wraps another one. It also needs that member to be a prior
/// in only some of the three ways: being exact, replacing the default smoothing, and being saved.
struct Roles {
  /// Whether the regularizer has a term for Phi.
  bool phi = false;
  /// Whether the regularizer has a term for Theta.
  bool theta = false;
  /// Switching this on adds the term for Phi unchanged in every kind of `MStep`, which is right for smoothing.
  bool exact_on_phi = false;
  /// Switching this on adds the term for Theta unchanged in every kind of `MStep`, which is right for smoothing.
  bool exact_on_theta = false;
  /// The regularizer takes the place of the default smoothing in these parts.
  std::vector<Scope> replaces{};
  /// Switching this on saves the term for an empty document as the model's prior, which `Model::transform()` uses.
  bool is_saved = false;
  /// The strength no longer changes from this pass on, and 0 means that it is constant. Raising it delays the pass at
  /// which training may stop as settled.
  int steady_from = 0;
  /// Switching this on says that the term is sized against the counts. `MStep::gradient` would undo that, and refuses
  /// it.
  bool relative = false;
  /// The strength is multiplied by these factors, one for each pass, and by the last from then on. They describe a
  /// single regularizer, and not a list.
  std::vector<double> schedule{1};
  /// Switching this on says that the term for a document reads other documents, through `ThetaRow::all_theta`.
  bool links_documents = false;
  /// Switching this on says that the term is meant to take whole topics to zero.
  bool selects_topics = false;

  /// Adds the roles of one more member to those of a list.
  Roles& operator|=(const Roles& other);

  /// Returns whether the regularizer replaces the default smoothing anywhere in this matrix.
  [[nodiscard]] bool replaces_on(Side side) const;
};

namespace detail {

/// A model with no history calls with pass 0, and is past any schedule.
double factor_in(const std::vector<double>& schedule, Index pass);

/// For each topic, 1 where nothing replaces the default and otherwise 0: of Phi in a modality, or of Theta without one.
std::vector<double> left_to_default(const Roles& roles, Index topics, const std::optional<std::string>& modality = {});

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

#ifndef KEDGE_COMPILED
#include "kedge/inference/impl/roles.hpp"
#endif
