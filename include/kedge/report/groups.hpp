#pragma once

// Ties the report's documents to the levels of its effects, so that a finding is quoted from the group it is about.

#include <algorithm>
#include <utility>
#include <vector>

#include "kedge/effects/types.hpp"

namespace kedge::detail {

struct ReportGroups {
  ReportGroups(const Effects& effects, std::vector<Index> levels) : level_of(std::move(levels)) {
    for (Index t = 0; t < std::ssize(effects.shares.front()); ++t) {
      const auto low = [&](const std::vector<Interval>& shares) { return at(shares, t).low; };
      strongest.push_back(std::ranges::max_element(effects.shares, {}, low) - effects.shares.begin());
    }
    for (const Finding& finding : effects.findings) {
      if (std::ranges::count(finding.high_levels, finding.level) > 0) {
        at(strongest, finding.topic) = finding.level;
      }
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
  /// For each topic, the high level of its finding, or else the one whose interval starts highest.
  std::vector<Index> strongest;
};

}  // namespace kedge::detail
