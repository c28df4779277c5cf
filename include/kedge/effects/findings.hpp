#pragma once

// Which differences are clear, and the sentences that state them.

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "kedge/effects/level_shares.hpp"

namespace kedge::detail {

/// The chance of any finding among the levels of a column that has no bearing on the topics. A page with five such
/// comparisons then has none 19 times in 20, and the same findings as each comparison alone.
inline constexpr double finding_error_rate = 0.01;

inline std::string percent_of(double share) {
  return share < 0.0005 ? "<0.1%" : concat(std::fixed, std::setprecision(1), 100 * share, '%');
}

/// Without its sign.
inline std::string points_of(double difference) {
  const int decimals = std::abs(difference) < 0.00095 && std::abs(difference) >= 5e-6 ? 3 : 1;
  return concat(std::fixed, std::setprecision(decimals), 100 * std::abs(difference), " points");
}

/// "for Delta", "in 2020" or "where Rating is 1".
inline std::string phrase_for(const Variable& variable, Index level) {
  const std::string& name = at(variable.levels, level);
  if (!is_time(variable)) {
    return variable.kind == Variable::Kind::number ? concat("where ", variable.name, " is ", name) : "for " + name;
  }
  switch (variable.period) {
    case Period::hour:
      return "at " + name;
    case Period::day:
      return "on " + name;
    case Period::week:
      return "in the week of " + name;
    default:
      return "in " + name;
  }
}

/// From the first level to the last, in the unit of the slopes.
inline double span_of(const Effects& effects) {
  const double span = effects.levels.back().position - effects.levels.front().position;
  return effects.kind == Variable::Kind::date && effects.slope_unit == "year" ? span / 365.25 : span;
}

/// All that is tested of one topic.
struct TopicTests {
  /// Of each level against the others.
  std::vector<DifferenceTest> levels{};
  /// Of the line through ordered levels, and of the last period against the first.
  std::optional<DifferenceTest> slope{};
  std::optional<DifferenceTest> ends{};

  /// By how much a level's p-value is multiplied. The line and the ends get half of the error rate between them.
  [[nodiscard]] double level_factor() const {
    return levels.size() <= 2 ? 1 : static_cast<double>(levels.size()) * (slope ? 2 : 1);
  }
  [[nodiscard]] double line_factor() const { return ends ? 4 : 2; }

  /// Bonferroni's, over all of them.
  [[nodiscard]] double p_value(double DifferenceTest::* kind) const {
    double least = 1;
    for (const DifferenceTest& test : levels) {
      least = std::min(least, level_factor() * test.*kind);
    }
    for (const std::optional<DifferenceTest>& test : {slope, ends}) {
      least = test ? std::min(least, line_factor() * (*test).*kind) : least;
    }
    return least;
  }
};

/// For a topic that is known to differ. It states only differences that pass at `error_rate`, with the table's figures.
class FindingWriter {
 public:
  FindingWriter(const Effects& effects, const Variable& by, Index topic, const TopicTests& tests, double error_rate)
      : effects_(effects), by_(by), topic_(topic), tests_(tests), error_rate_(error_rate) {}

  [[nodiscard]] std::optional<Finding> finding() const {
    const std::vector<Index> high = clear_levels(1);
    const std::vector<Index> low = clear_levels(-1);
    const auto share_at = [&](Index level) { return share(level); };
    const std::vector<Index> all = ids_in({0, last() + 1});
    const Index highest = std::ranges::max(all, {}, share_at);
    const Index lowest = std::ranges::min(all, {}, share_at);
    const bool has_peak = effects_.is_time && std::ranges::count(high, highest) > 0 && is_apart_from_ends(highest);
    const double change = share(last()) - share(0);
    const bool has_changed =
        effects_.is_time && (tests_.ends ? passes(*tests_.ends, tests_.line_factor(), change) : !high.empty());
    std::optional<Finding> found;
    if (has_peak && (!has_changed || std::abs(change) < share(highest) - std::max(share(0), share(last())))) {
      found = gap_at(highest, Finding::Kind::peaked, "Peaked at ");
    } else if (has_changed) {
      const bool has_low = std::ranges::count(low, lowest) > 0 && is_apart_from_ends(lowest);
      const std::string otherwise = has_low ? ", with a low of " + figure(lowest) : "";
      found = changed(change, has_peak ? ", with a peak of " + figure(highest) : otherwise);
    } else if (!high.empty()) {
      found = gap_at(std::ranges::max(high, {}, share_at), Finding::Kind::gap, "");
    } else if (tests_.slope && passes(*tests_.slope, tests_.line_factor(), tests_.slope->difference)) {
      found = sloped(tests_.slope->difference);
    } else if (!low.empty()) {
      found = gap_at(std::ranges::min(low, {}, share_at), Finding::Kind::gap, "Only ");
    }
    if (found) {
      found->high_levels = high;
    }
    return found;
  }

 private:
  [[nodiscard]] Index last() const { return std::ssize(effects_.levels) - 1; }
  [[nodiscard]] double share(Index level) const { return effects_.share_against(level, topic_, level); }
  [[nodiscard]] double other(Index level) const { return effects_.share_against(level, topic_, Effects::all_others); }
  [[nodiscard]] std::string figure(Index level) const {
    return percent_of(share(level)) + ' ' + phrase_for(by_, level);
  }

  /// Those that are above the others if `side` is 1, and below them if it is -1.
  [[nodiscard]] std::vector<Index> clear_levels(double side) const {
    std::vector<Index> levels = ids_in({0, last() + 1});
    std::erase_if(levels, [&](Index level) {
      const double gap = share(level) - other(level);
      return gap * side <= 0 || !passes(at(tests_.levels, level), tests_.level_factor(), gap);
    });
    return levels;
  }

  /// An end of which little is known does not count against it.
  [[nodiscard]] bool is_apart_from_ends(Index level) const {
    const Interval& own = at(at(effects_.shares, level), topic_);
    const auto is_apart = [&](Index end) { return share(end) < own.low || share(end) > own.high; };
    return is_apart(0) && is_apart(last());
  }

  /// A curve must go the same way as the periods that were tested.
  [[nodiscard]] bool passes(const DifferenceTest& test, double factor, double shown) const {
    return factor * test.p_value < error_rate_ && test.difference * shown > 0;
  }

  [[nodiscard]] Finding gap_at(Index level, Finding::Kind kind, const char* opening) const {
    const std::string others = percent_of(other(level)) + (effects_.is_time ? " at other times" : " for the others");
    return {topic_,
            concat(opening, figure(level), ", against ", last() == 1 ? figure(1 - level) : others, '.'),
            kind,
            level,
            Effects::all_others,
            share(level) - other(level)};
  }

  [[nodiscard]] Finding changed(double change, const std::string& peak) const {
    return {topic_,
            concat(change > 0 ? "Rose" : "Fell", " from ", figure(0), " to ", figure(last()), peak, '.'),
            change > 0 ? Finding::Kind::rose : Finding::Kind::fell,
            last(),
            0,
            change};
  }

  [[nodiscard]] Finding sloped(double slope) const {
    const std::string step = points_of(slope);
    Finding found{.topic = topic_, .level = -1, .size = slope * span_of(effects_)};
    if (effects_.is_time) {
      found.kind = slope > 0 ? Finding::Kind::rose : Finding::Kind::fell;
      found.text = concat(slope > 0 ? "Rose" : "Fell", " by ", step, " a ", effects_.slope_unit, ", on average.");
    } else {
      found.text = concat(slope > 0 ? "Larger" : "Smaller", " where ", by_.name, " is higher, by ", step,
                          " for each step of 1.");
    }
    return found;
  }

  const Effects& effects_;
  const Variable& by_;
  Index topic_;
  const TopicTests& tests_;
  double error_rate_;
};

inline void sort_by_size(std::vector<Finding>& findings) {
  std::ranges::sort(findings, {},
                    [](const Finding& each) { return std::tuple(-std::abs(each.size), each.topic, each.kind); });
}

/// Fills in the findings and the topics' p-values.
inline void add_findings(Effects& effects, const Variable& by, const std::vector<TopicTests>& tests,
                         double error_rate) {
  const double for_a_topic = error_rate / static_cast<double>(tests.size());
  std::vector<std::string> worded;
  for (Index t = 0; t < std::ssize(tests); ++t) {
    const double p_value = effects.topic_p_values.emplace_back(at(tests, t).p_value(&DifferenceTest::p_value));
    // Once the topic has passed, its levels need only be told from each other.
    const auto found = p_value < for_a_topic ? FindingWriter(effects, by, t, at(tests, t), finding_error_rate).finding()
                                             : std::nullopt;
    if (found) {
      effects.findings.push_back(*found);
    } else if (p_value >= for_a_topic && at(tests, t).p_value(&DifferenceTest::p_value_by_chance) < for_a_topic) {
      worded.push_back(concat("topic ", t));
    }
  }
  sort_by_size(effects.findings);
  if (!worded.empty()) {
    effects.notes.push_back(
        concat("The levels use different words for the same topics. That alone could explain what differs in ",
               listed(worded), ", so it is not called a finding."));
  }
}

}  // namespace kedge::detail
