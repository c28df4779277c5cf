#pragma once

// The tables of shares and differences.

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "kedge/effects/findings.hpp"
#include "kedge/effects/smoother.hpp"

namespace kedge::detail {

/// Fills in the figures of effects that have their levels and their reference.
class EffectTables {
 public:
  EffectTables(const Design& design, const LevelShares& shares, const Execution& execution, Effects& effects)
      : design_(design), shares_(shares), execution_(execution), effects_(effects), means_(to_size(design.levels())) {}

  /// Returns the tests of each topic.
  std::vector<TopicTests> fill() && {
    parallel_for(execution_, levels(), [&](Index l) { at(means_, l) = shares_.mean_at(l); });
    topics_ = std::ssize(means_.front().shares);
    tests_.assign(to_size(topics_), {std::vector<DifferenceTest>(means_.size())});
    effects_.shares.resize(means_.size());
    effects_.differences.assign(means_.size(), std::vector<Interval>(tests_.size()));
    effects_.p_values.assign(means_.size(), std::vector(tests_.size(), 1.0));
    parallel_for(execution_, levels(), [&](Index level) { compare(level); });
    if (effects_.kind != Variable::Kind::category && levels() > 1) {
      add_slopes();
    }
    if (effects_.is_trend) {
      smooth();
    }
    add_others();
    return std::move(tests_);
  }

 private:
  [[nodiscard]] Index levels() const { return design_.levels(); }

  static std::vector<Interval> intervals_of(const NoisyShares& shares) {
    std::vector<Interval> intervals(shares.size());
    std::ranges::transform(shares, intervals.begin(), &NoisyShare::interval);
    return intervals;
  }

  void compare(Index level) {
    const LevelShares::Mean& mean = at(means_, level);
    at(effects_.shares, level) = intervals_of(mean.shares);
    if (levels() == 1) {
      return;
    }
    const LevelShares::Mean others = shares_.mean_without(level);
    const LevelShares::Differences to_others = shares_.differences(mean, others);
    for (Index t = 0; t < topics_; ++t) {
      at(at(tests_, t).levels, level) = at(to_others.tests, t);
    }
    if (effects_.versus == Effects::all_others) {
      set_differences(level, to_others.intervals, shares_.degrees_of(mean.shares.front(), others.shares.front()));
    } else if (level != effects_.versus && !effects_.is_trend) {
      const LevelShares::Mean& base = at(means_, effects_.versus);
      set_differences(level, shares_.differences(mean, base).intervals,
                      shares_.degrees_of(mean.shares.front(), base.shares.front()));
    }
  }

  /// A p-value comes from the side of the interval that faces zero, so it is under 5% just where that leaves zero out.
  void set_differences(Index level, const std::vector<Interval>& differences, double degrees) {
    const double reach = student_quantile(degrees);
    at(effects_.differences, level) = differences;
    std::ranges::transform(differences, at(effects_.p_values, level).begin(), [&](const Interval& each) {
      const double side = each.value > 0 ? each.value - each.low : each.high - each.value;
      return std::isfinite(each.error) && side > 0 ? student_tails(reach * each.value / side, degrees) : 1;
    });
  }

  void add_slopes() {
    const RowView<const double> positions(design_.by.positions.data(), levels());
    const double span = positions[levels() - 1] - positions[0];
    if (effects_.is_time) {
      constexpr double few_days = 180;
      effects_.slope_unit = effects_.kind == Variable::Kind::date && span < few_days ? "day" : "year";
    }
    const LevelShares::Differences line = shares_.slopes(positions * (span_of(effects_) / span));
    effects_.slopes = line.intervals;
    if (levels() == 2) {
      return;
    }
    const LevelShares::Differences ends = shares_.differences(means_.back(), means_.front());
    for (Index t = 0; t < topics_; ++t) {
      at(tests_, t).slope = at(line.tests, t);
      if (effects_.is_time) {
        at(tests_, t).ends = at(ends.tests, t);
      }
    }
  }

  /// Returns a topic's curve. `shared` gets the part of each point's variance that all points have in common.
  [[nodiscard]] NoisyShares curve_of(Index topic, const Smoother& smoother, const NoisyShare& overall,
                                     RowView<double> shared) const {
    NoisyShares periods(means_.size());
    std::ranges::transform(means_, periods.begin(), [&](const auto& mean) { return at(mean.shares, topic); });
    const double part = shared_part(periods, design_.parts, overall);
    for (NoisyShare& period : periods) {
      period.variance *= 1 - part;
      period.growth *= 1 - part;
    }
    NoisyShares curve = smoother.curve(periods, overall);
    for (Index level = 0; level < levels(); ++level) {
      NoisyShare& point = at(curve, level);
      const double growth = at(periods, level).growth * part / (1 - part);
      point.growth += growth;
      point.variance += growth * spread_of(point.value);
      shared[level] = growth / point.growth;
    }
    return curve;
  }

  /// Two points of a curve are taken as related only through their clusters, which is cautious for neighbours.
  void smooth() {
    const Smoother smoother(design_.by.positions);
    const NoisyShares overall = shares_.mean_of(design_.parts).shares;
    std::vector<NoisyShares> curves(means_.size(), overall);
    PaddedMatrix<double> shared(topics_, levels());
    parallel_for(execution_, topics_, [&](Index t) {
      const NoisyShares curve = curve_of(t, smoother, at(overall, t), shared.row(t));
      for (Index level = 0; level < levels(); ++level) {
        at(at(curves, level), t) = at(curve, level);
      }
    });
    effects_.observed = effects_.shares;
    for (Index level = 0; level < levels(); ++level) {
      restore_sum(at(curves, level), at(means_, level).shares);
      at(effects_.shares, level) = intervals_of(at(curves, level));
    }
    const Index base = effects_.versus;
    for (Index level = 0; level < levels(); ++level) {
      std::vector<Interval> differences(tests_.size());
      for (Index t = 0; t < topics_ && level != base; ++t) {
        at(differences, t) = difference_of(at(at(effects_.shares, level), t), at(at(effects_.shares, base), t),
                                           std::sqrt(shared(t, level) * shared(t, base)));
      }
      set_differences(level, differences, overall.front().degrees);
    }
  }

  void add_others() {
    PaddedMatrix<double> shares(levels(), topics_);
    for (Index level = 0; level < levels(); ++level) {
      std::ranges::transform(at(effects_.shares, level), shares.data(level), &Interval::value);
    }
    for (Index level = 0; level < levels(); ++level) {
      const Row<double> others = weighted_sum(shares, shares_.all_but(level));
      effects_.others.emplace_back(others.begin(), others.end());
    }
  }

  const Design& design_;
  const LevelShares& shares_;
  const Execution& execution_;
  Effects& effects_;
  std::vector<LevelShares::Mean> means_;
  Index topics_ = 0;
  std::vector<TopicTests> tests_;
};

}  // namespace kedge::detail
