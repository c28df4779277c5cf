#pragma once

#include <algorithm>

#include "kedge/core/error.hpp"
#include "kedge/core/range.hpp"

namespace kedge {
namespace detail {

KEDGE_FUNC double factor_in(const std::vector<double>& schedule, Index pass) {
  return pass >= 1 && pass <= std::ssize(schedule) ? at(schedule, pass - 1) : schedule.back();
}

KEDGE_FUNC std::vector<double> left_to_default(const Roles& roles, Index topics,
                                               const std::optional<std::string>& modality) {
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

}  // namespace detail

KEDGE_FUNC Roles& Roles::operator|=(const Roles& other) {
  phi = phi || other.phi;
  theta = theta || other.theta;
  exact_on_phi = exact_on_phi || other.exact_on_phi;
  exact_on_theta = exact_on_theta || other.exact_on_theta;
  replaces.insert(replaces.end(), other.replaces.begin(), other.replaces.end());
  is_saved = is_saved || other.is_saved;
  steady_from = std::max(steady_from, other.steady_from);
  relative = relative || other.relative;
  links_documents = links_documents || other.links_documents;
  selects_topics = selects_topics || other.selects_topics;
  return *this;
}

KEDGE_FUNC bool Roles::replaces_on(Side side) const { return std::ranges::count(replaces, side, &Scope::side) > 0; }

}  // namespace kedge
