#pragma once

// Groups of documents with known shares, and how often effects get them right.

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "kedge/core/random.hpp"
#include "kedge/corpus/synthetic.hpp"
#include "kedge/effects/effects.hpp"
#include "kedge/fit.hpp"
#include "kedge/scores/matching.hpp"

namespace kedge::test {

template <class Cell>
Column column_from(const char* name, Index rows, const Cell& cell) {
  std::vector<std::string> cells(detail::to_size(rows));
  for (Index row = 0; row < rows; ++row) {
    detail::at(cells, row) = detail::concat(cell(row));
  }
  return {name, cells};
}

/// Parts, from 0 to 1.
struct Coverage {
  /// Of the intervals, those that hold the truth.
  double shares = 0;
  double differences = 0;
  /// The differences that were found over the true ones, as a slope.
  double size = 0;
  /// Of the trials, those with any finding.
  double findings = 0;
};

/// Even groups have one mean of the five topics, and odd groups another.
struct PlantedEffects {
  static constexpr Index topics = 5;

  Index length = 15;
  double alpha = 0.4;
  Index group_size = 100;
  /// Documents beyond the groups have no value, and only help the fit.
  Index groups = 2;
  Index least_documents = 2000;
  /// Of the topics' words. At 0.01 topics share few, and at 0.3 most.
  double concentration = 0.01;
  bool has_rare_topic = false;
  bool has_one_topic = false;
  bool groups_differ = true;
  /// In odd groups, the chance of each word of the first topic is multiplied by e to a normal number of this size.
  double rewording = 0;

  [[nodiscard]] Eigen::ArrayXd mean_of(Index group) const {
    Eigen::ArrayXd mean(topics);
    const double shift = groups_differ && group % 2 == 1 ? 0.15 : 0;
    const double rare = has_rare_topic ? 0.02 : 0.15;
    mean << 0.3 - shift, 0.25, 0.15 + shift * (1 - rare), 0.3 - rare, rare * (1 + shift);
    return mean;
  }

  [[nodiscard]] Matrix<double> phi(std::uint64_t seed) const {
    return plant_topics({.words = 500, .topics = topics, .concentration = concentration, .seed = seed});
  }

  [[nodiscard]] Corpus<> sample(std::uint64_t seed) const {
    detail::Random random(seed);
    const Index documents = std::max(least_documents, groups * group_size);
    std::vector<Eigen::ArrayXXd> cumulative(2, phi(seed));
    cumulative[1].col(0) *=
        Eigen::ArrayXd::NullaryExpr(cumulative[1].rows(), [&] { return std::exp(rewording * random.normal()); });
    for (Eigen::ArrayXXd& each : cumulative) {
      for (auto column : each.colwise()) {
        std::partial_sum(column.begin(), column.end(), column.begin());
      }
    }
    Matrix<> counts = Matrix<>::Zero(documents, cumulative[0].rows());
    for (Index d = 0; d < documents; ++d) {
      const Eigen::ArrayXd theta = cumulative_mixture(d / group_size, random);
      const Index only_topic = drawn_from(theta, random);
      for (Index token = 0; token < length; ++token) {
        const Index topic = has_one_topic ? only_topic : drawn_from(theta, random);
        ++counts(d, drawn_from(detail::at(cumulative, d / group_size % 2).col(topic), random));
      }
    }
    const auto group = [&](Index d) { return d / group_size < groups ? detail::concat('g', d / group_size) : ""; };
    return Corpus<>(counts, {}, {.metadata = {column_from("group", documents, group)}});
  }

  /// Each trial plants other topics, and fits them the default way.
  [[nodiscard]] Coverage coverage(int trials) const {
    Coverage sum;
    double squares = 0;
    const auto holds = [](const Interval& each, double truth) {
      return each.low <= truth && truth <= each.high ? 1 : 0;
    };
    for (std::uint64_t seed = 1; std::cmp_less_equal(seed, trials); ++seed) {
      const Corpus<> corpus = sample(seed);
      const Model<> model = fit(corpus, {.topics = topics, .one_topic = has_one_topic});
      const std::vector<Index> fitted = match_topics(model.phi(), Matrix<>(phi(seed).cast<float>())).topics;
      const Effects found = effects(model, corpus, {.by = "group", .versus = "g0"});
      sum.findings += found.findings.empty() ? 0 : 1;
      for (Index g = 0; g < groups; ++g) {
        for (Index t = 0; t < topics; ++t) {
          const Interval& difference = detail::at(detail::at(found.differences, g), detail::at(fitted, t));
          const double truth = mean_of(g)[t] - mean_of(0)[t];
          sum.shares += holds(detail::at(detail::at(found.shares, g), detail::at(fitted, t)), mean_of(g)[t]);
          sum.differences += g > 0 ? holds(difference, truth) : 0;
          sum.size += difference.value * truth;
          squares += truth * truth;
        }
      }
    }
    const auto cells = [&](Index levels) { return static_cast<double>(trials * topics * levels); };
    return {sum.shares / cells(groups), sum.differences / cells(groups - 1), squares > 0 ? sum.size / squares : 0,
            sum.findings / trials};
  }

 private:
  static Index drawn_from(const auto& cumulative, detail::Random& random) {
    const double point = random.uniform() * cumulative[cumulative.size() - 1];
    return std::lower_bound(cumulative.begin(), cumulative.end() - 1, point) - cumulative.begin();
  }

  [[nodiscard]] Eigen::ArrayXd cumulative_mixture(Index group, detail::Random& random) const {
    Eigen::ArrayXd theta = mean_of(group);
    for (double sum = 0; double& each : theta) {
      each = sum += std::exp(random.log_gamma_draw(each * alpha * topics));
    }
    return theta;
  }
};

}  // namespace kedge::test
