#pragma once

// The levels' shares, and tests of their differences.

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "kedge/effects/intervals.hpp"
#include "kedge/effects/student.hpp"
#include "kedge/effects/wording.hpp"

namespace kedge::detail {

/// Of whether a difference is zero.
struct DifferenceTest {
  double difference = 0;
  /// Allowing for chance and wording, and for chance alone.
  double p_value = 1;
  double p_value_by_chance = 1;
  /// What the first of those rests on.
  double variance = unknown_error;
  double degrees = 1;
};

/// The regression of the documents' shares on a design. A figure is a sum of the levels' shares, each with a factor.
class LevelShares {
 public:
  template <Real Scalar>
  LevelShares(const DocumentShares<Scalar>& found, const Design& design, const Execution& execution)
      : design_(design),
        overlap_doubt_(found.model.report().tokens > 0 ? 0.5 : 0),
        wording_(found, design, execution),
        regression_(execution.kernels, design.patterns, design.columns(), design.observations,
                    [&](Index row) { return found.blend(row, wording_.trust()); }),
        assigned_(regression_.coefficients_of([&](Index row) { return found.blend(row, 0); })),
        values_(design.levels(), found.topics),
        noises_(to_size(design.levels())),
        overall_direction_(direction_of(design.parts)),
        most_degrees_(regression_.noise_along(overall_direction_).degrees) {
    parallel_for(execution, design.levels(), [&](Index level) {
      at(noises_, level) = noise_of(only(level), direction_of(only(level)));
      values_.row(level) = shares_from(contrast_of(only(level)));
    });
    pool_noise();
  }

  /// Whether some levels follow from the adjustments.
  [[nodiscard]] bool is_confounded() const {
    const std::vector<Index>& redundant = regression_.redundant_columns();
    return !redundant.empty() && redundant.back() >= design_.terms.back().first_column();
  }

  [[nodiscard]] Row<double> only(Index level) const {
    Row<double> factors = Row<double>::Zero(design_.levels());
    factors[level] = 1;
    return factors;
  }

  /// A level that is alone stands for itself.
  [[nodiscard]] Row<double> all_but(Index level) const {
    if (design_.levels() == 1) {
      return only(level);
    }
    const Row<double> others = design_.parts * (1 - only(level));
    return others / others.sum();
  }

  [[nodiscard]] Row<double> values_of(const Row<double>& factors) const { return weighted_sum(values_, factors); }

  /// A figure with these factors, which add up to 1.
  struct Mean {
    Row<double> factors;
    /// As the regression gives it. It is linear in the factors, which spares a product with a matrix.
    Row<double> direction;
    SamplingNoise noise;
    NoisyShares shares{};
  };

  /// Of all the other levels, of which there must be some.
  [[nodiscard]] Mean mean_without(Index level) const {
    const double others = (design_.parts * (1 - only(level))).sum();
    const Row<double> direction = (overall_direction_ - design_.parts[level] * direction_of(only(level))) / others;
    return with_shares({all_but(level), direction, noise_of(all_but(level), direction)});
  }
  [[nodiscard]] Mean mean_of(const Row<double>& factors) const {
    const Row<double> direction = direction_of(factors);
    return with_shares({factors, direction, noise_of(factors, direction)});
  }
  [[nodiscard]] Mean mean_at(Index level) const {
    return with_shares({only(level), direction_of(only(level)), at(noises_, level)});
  }

  /// For each topic.
  struct Differences {
    std::vector<Interval> intervals{};
    std::vector<DifferenceTest> tests{};
  };

  [[nodiscard]] Differences differences(const Mean& first, const Mean& second) const {
    const Row<double> factors = first.factors - second.factors;
    const SamplingNoise noise = noise_of(factors, first.direction - second.direction);
    const Row<double> doubts = doubts_of(factors);
    const Row<double> wording = wording_of(factors);
    const double weight = second.noise.scale / (first.noise.scale + second.noise.scale);
    Differences found;
    for (Index t = 0; t < doubts.size(); ++t) {
      const NoisyShare& a = at(first.shares, t);
      const NoisyShare& b = at(second.shares, t);
      const double own_a = first.noise.variances[t];
      const double own_b = second.noise.variances[t];
      found.intervals.push_back(
          difference_of(a.interval(), b.interval(),
                        correlation_of(own_a + a.doubt, own_b + b.doubt, noise.variances[t] + doubts[t])));
      const double common = std::lerp(b.value, a.value, weight);
      const auto variance_toward_null = [&](double part) {
        return variance_of_difference(a.variance_at(std::lerp(a.value, common, part)),
                                      b.variance_at(std::lerp(b.value, common, part)),
                                      correlation_of(own_a, own_b, noise.variances[t]));
      };
      // Shares are skewed. The variance halfway to the estimate gives their long upper tail, as of a gamma variable.
      const double variance = std::max(variance_toward_null(0.5), variance_toward_null(1));
      found.tests.push_back(tested(found.intervals.back(), variance, wording[t], degrees_of(a, b)));
    }
    return found;
  }

  /// Of the least-squares line through the levels at these positions.
  [[nodiscard]] Differences slopes(const Row<double>& positions) const {
    const Row<double> centred = positions - (design_.parts * positions).sum();
    const Row<double> factors = design_.parts * centred / (design_.parts * centred.square()).sum();
    const SamplingNoise noise = noise_of(factors, direction_of(factors));
    const double degrees = steadied_degrees(noise);
    const double reach = student_quantile(degrees);
    const Row<double> values = values_of(factors);
    const Row<double> usual_variances = usual_variances_at(values_of(design_.parts));
    const Row<double> doubts = doubts_of(factors);
    const Row<double> wording = wording_of(factors);
    Differences found;
    for (Index t = 0; t < values.size(); ++t) {
      const double usual = noise.scale * usual_variances[t];
      const double error = std::sqrt(steadied(noise, t, usual) + doubts[t]);
      found.intervals.push_back({values[t], error, values[t] - reach * error, values[t] + reach * error});
      found.tests.push_back(tested(found.intervals.back(), std::max(noise.variances[t], usual), wording[t], degrees));
    }
    return found;
  }

  /// Welch's, but no more than there are clusters for.
  [[nodiscard]] double degrees_of(const NoisyShare& a, const NoisyShare& b) const {
    const double part = a.growth / (a.growth + b.growth);
    return std::clamp(1 / (part * part / a.degrees + (1 - part) * (1 - part) / b.degrees), 1.0,
                      std::max({most_degrees_, a.degrees, b.degrees}));
  }

 private:
  [[nodiscard]] Mean with_shares(Mean mean) const {
    const Row<double>& factors = mean.factors;
    const double degrees = steadied_degrees(mean.noise);
    const double reach = student_quantile(degrees);
    const Row<double> values = values_of(factors);
    const Row<double> doubts = doubts_of(factors);
    const Row<double> usual_variances = usual_variances_at(values);
    if (const double usual = usual_variances.sum(); usual > 0 && (factors != 0).count() > 1) {
      // Clusters that span the levels make their mean vary more than their weights say.
      mean.noise.scale = std::max(mean.noise.scale, mean.noise.variances.sum() / usual);
    }
    for (Index t = 0; t < values.size(); ++t) {
      const double growth = dispersion_[t] * mean.noise.scale;
      const double variance = steadied(mean.noise, t, mean.noise.scale * usual_variances[t]);
      mean.shares.push_back({std::clamp(values[t], 0.0, 1.0), variance, growth, doubts[t], degrees, reach});
    }
    return mean;
  }

  /// Of one cluster, for each topic.
  [[nodiscard]] Row<double> usual_variances_at(const Row<double>& shares) const {
    return fixed_variances_ + dispersion_ * shares * (1 - shares);
  }

  /// A small group's own variance is unreliable, so that of the others counts for up to ten degrees in it.
  [[nodiscard]] double borrowed_by(const SamplingNoise& noise) const {
    return std::clamp(pooled_degrees_ - noise.degrees, 0.0, 10.0);
  }

  [[nodiscard]] double steadied(const SamplingNoise& noise, Index topic, double usual) const {
    const double borrowed = borrowed_by(noise);
    return noise.degrees > 0 ? std::lerp(noise.variances[topic], usual, borrowed / (noise.degrees + borrowed))
                             : unknown_error;
  }

  /// Satterthwaite's, but no more than there are clusters for.
  [[nodiscard]] double steadied_degrees(const SamplingNoise& noise) const {
    const double own = std::max(1.0, noise.degrees);
    const double borrowed = borrowed_by(noise);
    const double joint =
        std::pow(own + borrowed, 2) / (own + borrowed * borrowed / std::max(1.0, pooled_degrees_ - own));
    return std::max(own, std::min(joint, most_degrees_));
  }

  static DifferenceTest tested(const Interval& interval, double variance, double wording, double degrees) {
    if (std::isinf(interval.error) || variance <= 0) {
      return {interval.value};
    }
    const bool holds_zero = interval.low <= 0 && interval.high >= 0;
    const auto p_value = [&](double all) {
      return std::max(student_tails(interval.value / std::sqrt(all), degrees), holds_zero ? 0.05 : 0);
    };
    return {interval.value, p_value(std::max(variance, wording)), p_value(variance), std::max(variance, wording),
            degrees};
  }

  /// Every level is taken at the mean of the adjustments.
  [[nodiscard]] Row<double> contrast_of(const Row<double>& factors) const {
    Row<double> contrast = regression_.mean_features() * factors.sum();
    contrast.tail(design_.levels() - 1) = factors.tail(design_.levels() - 1);
    return contrast;
  }

  [[nodiscard]] Row<double> direction_of(const Row<double>& factors) const {
    return regression_.direction_of(contrast_of(factors));
  }

  /// Adjustments can leave residuals in a level that is one cluster, but they do not show that cluster's noise.
  [[nodiscard]] SamplingNoise noise_of(const Row<double>& factors, const Row<double>& direction) const {
    SamplingNoise noise = regression_.noise_along(direction);
    double unseen = 0;
    for (Index level = 0; level < factors.size(); ++level) {
      unseen += design_.is_one_cluster(level) ? factors[level] * factors[level] : 0;
    }
    noise.degrees = 2 * unseen > factors.square().sum() ? 0 : noise.degrees;
    return noise;
  }

  /// The correction may take away only the part of a share that it is trusted with.
  [[nodiscard]] Row<double> shares_from(const Row<double>& contrast) const {
    const Row<double> least = (1 - wording_.trust()) * weighted_sum(assigned_, contrast).max(0);
    const Row<double> shares = weighted_sum(regression_.coefficients(), contrast).max(least).max(1e-30);
    return shares / shares.sum();
  }

  /// A burst comes with words of its own, but wording does not move a share by a large part of itself.
  [[nodiscard]] Row<double> wording_of(const Row<double>& factors) const {
    constexpr double most_part = 0.15;
    return wording_.error_of(factors).min((values_of(factors.abs()) * (most_part / 2)).square());
  }

  /// The variance from not knowing which part of the correction is right.
  [[nodiscard]] Row<double> doubts_of(const Row<double>& factors) const {
    const Row<double> contrast = contrast_of(factors);
    const Row<double> applied = weighted_sum(regression_.coefficients(), contrast) - weighted_sum(assigned_, contrast);
    const double trust = wording_.trust();
    return applied.square() * (trust > 0 ? (1 - trust) / trust + overlap_doubt_ : 0);
  }

  void pool_noise() {
    Row<double> seen = Row<double>::Zero(values_.cols());
    Row<double> spread = seen;
    double clusters = 0;
    for (Index level = 0; level < design_.levels(); ++level) {
      const SamplingNoise& noise = at(noises_, level);
      if (noise.degrees > 0) {
        seen += noise.degrees * noise.variances / noise.scale;
        spread += noise.degrees * values_.row(level) * (1 - values_.row(level));
        pooled_degrees_ += noise.degrees;
        clusters += noise.degrees + 1;
      }
    }
    // Shares vary most if each is 0 or 1. Any more is the correction's noise, which does not grow with the share.
    const double degrees = std::max(pooled_degrees_, 1e-9);
    const Row<double> growing = seen.min(spread * (clusters / degrees));
    fixed_variances_ = (seen - growing) / degrees;
    // A topic that is almost nowhere is taken to come, if it did, as whole documents.
    constexpr double little = 0.05;
    dispersion_ = growing / spread.max(1e-9) + (little / (spread + little)).square();
  }

  const Design& design_;
  /// The correction rests on how much the topics overlap, which is what a fit knows least well.
  double overlap_doubt_;
  Wording wording_;
  Regression regression_;
  /// The coefficients without the correction.
  PaddedMatrix<double> assigned_;
  /// Levels x topics.
  PaddedMatrix<double> values_;
  std::vector<SamplingNoise> noises_;
  Row<double> overall_direction_;
  double most_degrees_;
  double pooled_degrees_ = 0;
  /// For each topic, a cluster's variance is the first of these, plus the second times share * (1 - share).
  Row<double> fixed_variances_;
  Row<double> dispersion_;
};

}  // namespace kedge::detail
