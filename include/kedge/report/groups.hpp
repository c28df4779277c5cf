#pragma once

// Ties the report's documents to the levels of its effects, so that a finding is quoted from the group it is about.

#include <algorithm>
#include <map>
#include <string_view>
#include <vector>

#include "kedge/effects/effects.hpp"

namespace kedge::detail {

struct ReportGroups {
  ReportGroups(const Effects& effects, const Variable& variable) {
    std::map<std::string_view, Index> places;
    for (const EffectLevel& level : effects.levels) {
      places.emplace(level.name, std::ssize(places));
    }
    for (const Index level : variable.level_of) {
      const auto place = level < 0 ? places.end() : places.find(at(variable.levels, level));
      level_of.push_back(place == places.end() ? -1 : place->second);
    }
    for (Index t = 0; t < std::ssize(effects.shares.front()); ++t) {
      const auto low = [&](const std::vector<Interval>& shares) { return at(shares, t).low; };
      strongest.push_back(std::ranges::max_element(effects.shares, {}, low) - effects.shares.begin());
    }
  }

  /// A topic's `shares` in the documents, with 0 for those outside its strongest level.
  [[nodiscard]] Eigen::VectorXd where_strongest(Index topic, Eigen::VectorXd shares) const {
    for (Index d = 0; d < shares.size(); ++d) {
      shares[d] = is_where_strongest(topic, d) ? shares[d] : 0;
    }
    return shares;
  }

  [[nodiscard]] bool is_where_strongest(Index topic, Index document) const {
    return at(level_of, document) == at(strongest, topic);
  }

  /// Each document's place in `Effects::levels`, or -1.
  std::vector<Index> level_of;
  /// For each topic, the level whose interval starts highest.
  std::vector<Index> strongest;
};

}  // namespace kedge::detail
