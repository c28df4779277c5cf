#pragma once

// Whether a level's gap to the others is the same in every stratum.

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "kedge/effects/findings.hpp"

namespace kedge::detail {

/// The comparison within one level of another column.
struct Stratum {
  Effects effects{};
  std::vector<TopicTests> tests{};
  /// How a sentence names its levels, and the stratum itself.
  std::vector<std::string> level_phrases{};
  std::string phrase{};
};

/// Strata are taken as independent, which is cautious where a cluster spans them.
class Interactions {
 public:
  explicit Interactions(std::vector<Stratum>& strata) : strata_(strata) {
    for (Index s = 0; s < std::ssize(strata); ++s) {
      for (Index level = 0; const EffectLevel& each : at(strata, s).effects.levels) {
        places_[each.name].push_back({s, level++});
        ++cells_;
      }
    }
  }

  /// Adds at most one for each topic, to the stratum that stands out most.
  void add_findings(double error_rate) {
    const auto topics = std::ssize(strata_.front().tests);
    // With two levels, one's gap is the other's, and likewise with two strata.
    const double tests = cells_ / (places_.size() == 2 ? 2 : 1) / (strata_.size() == 2 ? 2 : 1);
    for (Index t = 0; t < topics; ++t) {
      Contrast best;
      for (const auto& [name, places] : places_) {
        for (const Place& place : places) {
          const Contrast contrast = contrast_at(place, places, t);
          const bool is_clear = contrast.p_value * tests * static_cast<double>(topics) < error_rate;
          best = is_clear && contrast.prominence() > best.prominence() ? contrast : best;
        }
      }
      if (best.place.stratum >= 0) {
        state(best, t);
      }
    }
  }

 private:
  struct Place {
    Index stratum = -1;
    Index level = 0;
  };

  struct Contrast {
    Place place{};
    double gap = 0;
    /// Its mean over the other strata, by the level's documents.
    double elsewhere = 0;
    double p_value = 1;

    /// Of mirror images, it is greatest for the level that is higher, in the stratum where it is more so.
    [[nodiscard]] double prominence() const { return std::abs(gap - elsewhere) * (1 + 1e-6 * gap); }
  };

  [[nodiscard]] const DifferenceTest& test_at(const Place& place, Index topic) const {
    return at(at(at(strata_, place.stratum).tests, topic).levels, place.level);
  }

  [[nodiscard]] Contrast contrast_at(const Place& place, const std::vector<Place>& all, Index topic) const {
    double documents = 0;
    double sum = 0;
    double variance = 0;
    double degrees = 0;
    for (const Place& other : all) {
      if (const DifferenceTest& test = test_at(other, topic);
          other.stratum != place.stratum && std::isfinite(test.variance)) {
        const auto weight = static_cast<double>(at(at(strata_, other.stratum).effects.levels, other.level).documents);
        documents += weight;
        sum += weight * test.difference;
        variance += weight * weight * test.variance;
        degrees = std::max(degrees, test.degrees);
      }
    }
    const DifferenceTest& own = test_at(place, topic);
    if (documents == 0 || std::isinf(own.variance)) {
      return {};
    }
    const double error = std::sqrt(own.variance + variance / (documents * documents));
    return {place, own.difference, sum / documents,
            student_tails((own.difference - sum / documents) / error, std::min(degrees, own.degrees))};
  }

  void state(const Contrast& contrast, Index topic) {
    Stratum& stratum = at(strata_, contrast.place.stratum);
    const auto signed_points = [](double gap) {
      const char* sign = gap > 0 ? "+" : "-";
      return (std::abs(gap) < 5e-6 ? "" : sign) + points_of(gap);
    };
    const std::string elsewhere =
        strata_.size() == 2 ? at(strata_, 1 - contrast.place.stratum).phrase : "on average elsewhere";
    stratum.effects.findings.push_back({topic,
                                        concat("The share ", at(stratum.level_phrases, contrast.place.level),
                                               stratum.effects.is_time ? " differs from that at other times by "
                                                                       : " differs from that of the others by ",
                                               signed_points(contrast.gap), ' ', stratum.phrase, ", but by ",
                                               signed_points(contrast.elsewhere), ' ', elsewhere, '.'),
                                        Finding::Kind::interaction, contrast.place.level, Effects::all_others,
                                        contrast.gap - contrast.elsewhere});
    sort_by_size(stratum.effects.findings);
  }

  std::vector<Stratum>& strata_;
  /// By the level's name.
  std::map<std::string, std::vector<Place>> places_;
  double cells_ = 0;
};

}  // namespace kedge::detail
